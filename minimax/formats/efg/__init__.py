"""A whole small game in Gambit's extensive form."""

from collections.abc import Iterator

from minimax import notices
from minimax.errors import InputError
from minimax.formats.efg.choices import all_choices, safe_choices
from minimax.formats.efg.notation import MAX_POSITIONS, has_long_fraction, quoted, too_large
from minimax.formats.efg.secret import has_secret, search_nodes
from minimax.formats.efg.turns import turn_nodes
from minimax.model.objectives import Chance
from minimax.model.rules import Rules
from minimax.model.state import AnyState, size
from minimax.views.limits import watched
from minimax.views.subject import Subject

TWO_PLAYERS = '"First" "Second"'


def write_efg(subject: Subject) -> bytes:
    """Write the game's whole tree from the root, with every move and not just the strategy's."""
    rules, root = subject.rules, subject.root
    if subject.depth is not None:
        raise InputError("A .efg file holds the whole game, so it takes no depth.")
    subject.require_winnable()
    players, lines = _players_and_nodes(rules, root)
    name = rules.terms.name or "A game"
    name += f" on {root.lo}..{root.hi}" if rules.form.has_interval else ""
    return as_efg(name, players, lines)


def as_efg(name: str, players: str, lines: Iterator[str]) -> bytes:
    text = "\n".join([f"EFG 2 R {quoted(name)} {{ {players} }}", '""', "", *watched(lines), ""])
    if has_long_fraction(text):
        notices.warn(
            "OpenSpiel won't read this file, since a fraction in it has a term past 32 bits; "
            "Gambit will. For OpenSpiel, give the costs and the prior as floats."
        )
    return text.encode()


def _players_and_nodes(rules: Rules, root: AnyState) -> tuple[str, Iterator[str]]:
    if rules.has_rival:
        return TWO_PLAYERS, turn_nodes(rules, root, all_choices(rules), players=2)
    if isinstance(rules.objective, Chance):
        choices = safe_choices(rules, root)
        return '"Player"', turn_nodes(rules, root, choices.__getitem__, players=1)
    rules.require_single_path("there is no secret for a .efg file")
    if not rules.form.has_split:
        choices = safe_choices(rules, root)
        has_adversary = any(len(c.branches) > 1 for listed in choices.values() for c in listed)
        players, count = ('"Player" "Adversary"', 2) if has_adversary else ('"Player"', 1)
        return players, turn_nodes(rules, root, choices.__getitem__, count)
    if size(root) > MAX_POSITIONS:
        raise too_large(f"{MAX_POSITIONS} positions")
    if has_secret(choices := safe_choices(rules, root)):
        return '"Hider" "Searcher"', search_nodes(rules, root, choices.__getitem__)
    # The answers tell of no secret. They are a rival's replies, as when taking from either end.
    return TWO_PLAYERS, turn_nodes(rules, root, choices.__getitem__, players=2)
