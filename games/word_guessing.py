"""Wordle, on any list of words."""

import copy
import functools
import itertools
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games._arguments import PriorArgument, one_of
from minimax import Game, InputError, TooLarge, Words, as_table

MARKS = ".yg"  # a letter that is absent, elsewhere in the word, or in its place
COLOURS = {".": "grey", "y": "yellow", "g": "green"}
LEGEND = (
    "A reply has a mark for each letter: g (green) if it is in its place, y (yellow) if it is "
    "elsewhere in the word, and a dot (grey) if it is absent."
)
LONGEST, MOST_PAIRS = 10, 1_000_000_000
MOST_KEPT = 1_000  # rows of marks, each for a letter in certain places


def wordle(
    words: Sequence[str],
    guesses: Sequence[str] | None = None,
    *,
    prior: PriorArgument | None = None,
    first: str | None = None,
    hard: bool = False,
    at_most: int | None = None,
) -> Game:
    """Guess a word; each letter of a guess is marked as in its place, elsewhere, or absent.

    An answer is a text such as ``"g..y."``: g for a letter in its place, y for one that is
    elsewhere in the word, and a dot for one that is absent. A letter is marked no more often than
    the word has it. The value is the number of guesses, the right one included. Capitals count as
    small letters, and an accent is part of its letter.

    Parameters
    ----------
    words
        The words that the secret may be. They have one length, of at most 10 letters.
    guesses
        Other words that may be guessed too.
    prior
        ``"uniform"``, or a weight for each word, for the mean. Without it, the worst case.
    first
        The opening guess.
    hard
        Each guess must keep every green letter in its place, and use each letter that was green or
        yellow at least as often as it was shown.
    at_most
        The most guesses that any word may take.

    Examples
    --------
    >>> import minimax
    >>> solution = minimax.solve(wordle(["bat", "cat", "hat"], guesses=["cob"]))
    >>> solution.value, solution.move()
    (2, 'cob')
    """
    words, guesses = _words(words, "words"), _words([] if guesses is None else guesses, "guesses")
    spelled = functools.partial(_spelled, is_turkish=bool({"İ", "ı"} & set("".join(words))))
    secrets = list(map(spelled, words))
    tests = list(dict.fromkeys([*secrets, *map(spelled, guesses)]))
    if not secrets:
        raise InputError("words is empty. Give a list, or a file with one word a line.")
    letters = {word: _letters(word) for word in tests}
    length = len(letters[secrets[0]])
    for word in tests:
        if not 0 < len(letters[word]) <= LONGEST:
            raise InputError(
                f"{reprlib.repr(word)} is no word of 1 to {LONGEST} letters. Give one a line."
            )
        if len(letters[word]) != length:
            raise InputError(
                f"The words must have one length, but there are {secrets[0]!r} and {word!r}."
            )
    one_of("hard", hard, False, True)
    first = spelled(first)
    if first is not None and first not in tests:
        raise InputError(f"first={first!r} is not among the words. Add it to guesses.")
    if len(secrets) * len(tests) > MOST_PAIRS // (1 if length <= 5 else 4):
        raise TooLarge(f"{len(secrets):,} words and {len(tests):,} guesses are too many.")
    return Game.from_tests(
        secrets,
        tests,
        _table([letters[word] for word in secrets], list(letters.values())),
        answer_names=map("".join, itertools.product(MARKS, repeat=length)),
        prior=_respelled(prior, spelled),
        must_guess=True,
        first=first,
        at_most=at_most,
        allowed=_HardMode() if hard else None,
        name=f"wordle with {len(secrets):,} words",
        words=Words(secret="word", tiles=_tiles, legend=LEGEND),
    )


def _tiles(guess: str, marks: str) -> list[tuple[str, str]]:
    pairs = zip(_letters(guess), marks, strict=True)
    return [(letter, COLOURS[mark]) for letter, mark in pairs]


class _HardMode:
    def __call__(self, guess: str, earlier: str, marks: str) -> bool:
        letters, shown = _letters(guess), list(zip(_letters(earlier), marks, strict=True))
        moves_green = (m == "g" and own != x for own, (x, m) in zip(letters, shown, strict=True))
        used = Counter(letter for letter, mark in shown if mark != ".")
        return not any(moves_green) and used <= Counter(letters)

    def traits(self, word: str) -> list[tuple[object, ...]]:
        """The marks of a guess show just those of its traits that the secret has too."""
        letters = _letters(word)
        copies = [(letter, letters[:place].count(letter)) for place, letter in enumerate(letters)]
        return [*enumerate(letters), *copies]


def _words(given: Any, name: str) -> list[str]:
    if isinstance(given, set | frozenset):
        given = sorted(given)
    words = None if isinstance(given, str) or not hasattr(given, "__iter__") else list(given)
    if words is None or not all(isinstance(word, str) for word in words):
        raise InputError(f"{name} must be a list of words, such as ['bat', 'cat'].")
    return [unicodedata.normalize("NFC", word) for word in words]


def _spelled(word: Any, is_turkish: bool) -> Any:
    """A word in small letters. In Turkish, I is the capital of ı, and İ is that of i."""
    if not isinstance(word, str):
        return word
    word = unicodedata.normalize("NFC", word.strip())
    return (word.replace("I", "ı") if is_turkish else word).replace("İ", "i").lower()


def _letters(word: str) -> list[str]:
    """Each letter with its accents. Case folding makes one letter of the Greek σ and ς."""
    if word.isascii():
        return list(word)
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character.casefold())
    return letters


def _respelled(prior: Any, spelled: Callable[[Any], Any]) -> Any:
    """A prior whose keys or labels are spelled as the words are."""
    if isinstance(prior, Mapping):
        return {spelled(word): weight for word, weight in prior.items()} | dict(prior)
    if prior is None or isinstance(prior, str):
        return prior
    if labels := getattr(prior := as_table(prior, "weight"), "labels", None):
        prior = copy.copy(prior)
        prior.labels = tuple(map(spelled, labels))
    return prior


def _table(secrets: list[list[str]], tests: list[list[str]]) -> Any:
    """For each secret (row) and guess (column), the marks as the digits of a number in base 3."""
    import numpy as np

    code_of = {letter: k for k, letter in enumerate(set(itertools.chain.from_iterable(tests)))}
    guesses = np.array([list(map(code_of.get, test)) for test in tests], dtype=np.int32).T.copy()
    kind = np.uint8 if len(guesses) <= 5 else np.uint16
    digits = (len(MARKS) ** np.arange(len(guesses))[::-1, None]).astype(kind)

    @functools.lru_cache(maxsize=MOST_KEPT)
    def marks_of(letter: str, places: tuple[bool, ...]) -> Any:
        """What one letter adds to each guess's marks, if the secret has it in those places."""
        is_same = guesses == code_of[letter]
        is_green = is_same & np.array(places)[:, None]
        # The copies that are not matched in green turn the guess's first other copies yellow.
        is_elsewhere, unmatched = (
            is_same ^ is_green,
            sum(places) - is_green.sum(axis=0, dtype=np.int8),
        )
        is_yellow = is_elsewhere & (is_elsewhere.cumsum(axis=0, dtype=np.int8) <= unmatched)
        return ((2 * is_green.view(np.uint8) + is_yellow) * digits).sum(axis=0, dtype=kind)

    table = np.zeros((len(secrets), len(tests)), dtype=kind)
    for row, secret in zip(table, secrets, strict=True):
        for letter in set(secret):
            row += marks_of(letter, tuple(own == letter for own in secret))
    return table
