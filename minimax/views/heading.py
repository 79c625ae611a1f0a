"""The title of a view that is made from a policy, not from its tree."""

from functools import partial

from minimax.model.amounts import Number
from minimax.model.price import is_timed
from minimax.model.rules import Rules
from minimax.views.subject import Subject
from minimax.views.wording import amount, headline, outlook, visible
from minimax.words.narrator import Narrator
from minimax.words.objectives import words_of


def scene(subject: Subject) -> str:
    rules, root = subject.rules, subject.root
    if root == rules.start:
        return rules.title
    return f"{rules.title}, from " + Narrator(rules).state(root).replace("\n", " / ")


def heading(subject: Subject, name: str | None = None) -> str:
    name = scene(subject) if name is None else name
    return heading_with_value(subject.rules, name, subject.policy.value_of(subject.root))


def winner(rules: Rules, value: Number) -> str:
    """Who wins a game of two players that has this value."""
    words, stakes = words_of(rules), str(rules.stakes)
    written = partial(amount, is_timed=is_timed(rules.cost))
    return outlook(stakes, value, 1, rules.maximize, words.is_mean, words.wins, written)


def heading_with_value(rules: Rules, name: str, value: Number) -> str:
    if rules.stakes:
        return visible(f"{name}: {winner(rules, value)}")
    return headline(name, words_of(rules), rules.maximize, value, is_timed(rules.cost))
