"""Asking a person for an answer or a move, and reading what they type."""

import itertools
import re
import sys
from collections.abc import Collection, Hashable

from minimax.cli.terminal import say
from minimax.errors import InputError, did_you_mean, quoted, some_of
from minimax.model.labels import text_of
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move, is_position, size
from minimax.words.narrator import Narrator

MOST_LISTED = 12
MOST_SEARCHED = 5_000_000


def ask(question: str) -> str:
    *lines, prompt = question.split("\n")
    say("\n".join(["", *lines]))
    say(f"{prompt} ", end="")
    typed = input().strip()
    if not sys.stdin.isatty():
        say(typed)  # so that a piped game reads like a typed one
    return typed


def expand(typed: str, answers: Collection[str], commands: Collection[str]) -> str:
    """The answer or command that ``typed`` abbreviates. Answers take priority over commands."""
    text = typed.casefold()
    if exact := [word for word in (*answers, *commands) if word.casefold() == text]:
        return typed if typed in exact else exact[0]
    if re.fullmatch(r"[-+]?[\d.,]*\d", text) and not any(w.startswith("(") for w in answers):
        # A reading of 1 is not short for 12, nor for "<1".
        raise InputError(f"{quoted(typed)} is no answer. Type {some_of(list(answers), ' or ')}.")
    if len(alike := [word for word in answers if _words(word) == _words(text) != []]) == 1:
        return alike[0]  # "1 0" for "(1, 0)"
    begun = [word for word in answers if word.casefold().startswith(text)]
    begun = begun or [word for word in commands if word.startswith(text)]
    if len(begun) != 1:  # "l" for "rival takes left"
        begun = [w for w in answers if w.casefold().rpartition(" ")[2].startswith(text)] or begun
    if text and len(begun) == 1:
        return begun[0]
    if text and begun:
        raise InputError(f"{quoted(typed)} could be {some_of(begun, ' or ')}. Type more of it.")
    raise InputError(f"I don't know {quoted(typed)}. {did_you_mean(typed, [*answers, *commands])}")


def moves_named(typed: str, rules: Rules, narrator: Narrator, state: AnyState) -> list[Move]:
    """The move that ``typed`` names, as a list of one, or an empty list if there is none.

    A move is named by its description, its label or its numbers, or by an unambiguous part of them.
    """
    is_number = typed.removeprefix("-").isdecimal()
    numbered = [int(typed), (int(typed),)] if is_number else []
    by_number = [move for move in numbered if rules.offers(state, move)][:1]
    if rules.form.size(state) > MOST_SEARCHED or (by_number and rules.form.names.labels is None):
        return by_number
    names = {move: narrator.move(state, move) for move in rules.moves(state)}
    tight = typed.replace(" ", "")
    exact = [move for move, name in names.items() if name.replace(" ", "") == tight]
    if len(exact) == 1 or (exact and narrator.is_search):
        return exact[:1]
    if by_number or not (words := _words(typed)):
        return by_number

    def is_in_its_words(move: Move) -> bool:
        return _words(names[move])[1:] == words  # "233" for "takes 233"

    def is_in_what_to_type(move: Move) -> bool:  # "3" for "left 3: takes 4 1 5"
        return is_number and not _is_shown(move, names[move]) and typed in _words(move)

    def is_begun(move: Move) -> bool:
        return not is_number and " ".join(_words(move)).startswith(" ".join(words))

    tests = (
        lambda move: _words(move) == words,
        lambda move: is_in_its_words(move) or is_in_what_to_type(move) or is_begun(move),
        lambda move: _words(names[move]) == words,
        lambda move: _words(names[move])[: len(words)] == words,
    )
    found = next(filter(None, (list(filter(test, names)) for test in tests)), [])
    if len(found) > 1:
        listed = " or ".join(_offer(move, names[move], True) for move in found[:MOST_LISTED])
        raise InputError(f"{quoted(typed)} could be {listed}. Type more of it.")
    return found


def few_moves(rules: Rules, narrator: Narrator, state: AnyState) -> str:
    """The moves to list in the prompt: none if they are obvious, and the first few if many."""
    moves = list(itertools.islice(rules.moves(state), MOST_LISTED + 1))
    are_probes = narrator.moves_are_positions and all(map(is_position, moves))
    if (
        narrator.is_search
        and are_probes
        and (len(moves) >= size(state) - 1 > 1 or len(moves) > MOST_LISTED)
    ):
        return ""
    shown = moves[:3] if moves[MOST_LISTED:] else moves
    names = [(move, narrator.move(state, move)) for move in shown]
    offers = [_offer(move, name, name != narrator.label(move)) for move, name in names]
    return f" ({' / '.join(offers if shown == moves else [*offers, '…'])})"


def _offer(move: Move, name: str, may_add: bool) -> str:
    """A move's description, preceded by what to type if the description doesn't show that."""
    return f"{' '.join(_words(move))}: {name}" if may_add and not _is_shown(move, name) else name


def _is_shown(move: Move, name: str) -> bool:
    return set(_words(move)) <= set(_words(name))


def _words(text: Hashable) -> list[str]:
    return re.findall(r"-?[\w.]+", text_of(text).casefold())
