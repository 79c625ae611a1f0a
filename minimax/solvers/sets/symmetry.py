"""Symmetries of a game whose secrets and tests are words or tuples of one length, as in Mastermind.

Swapping two places or two symbols everywhere is a symmetry if it changes no answer, cost, weight or
goal. Each such swap is checked against the whole table, so nothing is taken on trust.
"""

import itertools
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, TypeAlias

from minimax import clock
from minimax.model.secrets.form import TestsForm

Word: TypeAlias = tuple[Hashable, ...]
Permutation: TypeAlias = (
    Any  # a numpy array: the images of the secrets, and after them of the tests
)

MOST_SWAPPED = 40  # places, or symbols
MOST_CELLS = 20_000_000  # in the images of all symmetries
MOST_SYMMETRIES = 3_000


def symmetries(form: TestsForm) -> list[Permutation]:
    """The products of swaps that don't overlap. They are few, and show most symmetries of a set."""
    import numpy as np

    swaps = list(_swaps(form))
    most = min(MOST_SYMMETRIES, MOST_CELLS // (len(form.secrets) + len(form.tests)))
    products = [(number, touched, images) for number, (touched, images) in enumerate(swaps)]
    for last, touched, images in products:  # the list grows during the loop
        for number in range(last + 1, len(swaps)):
            if len(products) < most and touched.isdisjoint(swaps[number][0]):
                products.append(
                    (number, touched | swaps[number][0], np.take(images, swaps[number][1]))
                )
    return [images for *_, images in products[:most]]


def _swaps(form: TestsForm) -> Iterator[tuple[frozenset[Any], Permutation]]:
    """Yield each swap that is a symmetry: the two places or symbols, and the permutation."""
    names: Sequence[Any] = [*form.secrets, *form.tests]
    if not all(type(name) in (str, tuple) for name in names) or len(set(map(len, names))) > 1:
        return
    secrets, tests = (
        [*map(tuple, listed)] for listed in (names[: len(form.secrets)], names[len(form.secrets) :])
    )
    numbers = {word: k for k, word in enumerate(secrets)}
    test_numbers = {word: len(secrets) + k for k, word in enumerate(tests)}
    if len(numbers) + len(test_numbers) < len(names):  # as with both "ab" and ("a", "b")
        return
    symbols = list(dict.fromkeys(symbol for word in secrets + tests for symbol in word))
    for swap, items in (_swap_places, range(len(secrets[0]))), (_swap_symbols, symbols):
        # If two items can each be swapped with a third, swapping them needs no check.
        partners: dict[Hashable, Hashable] = {}
        for a, b in itertools.combinations(items[:MOST_SWAPPED], 2):
            clock.check_deadline("looking for symmetries")
            try:
                images = [numbers[swap(word, a, b)] for word in secrets]
                images += [test_numbers[swap(word, a, b)] for word in tests]
            except KeyError:
                continue
            if partners.get(a, a) == partners.get(b, b) or _changes_nothing(form, images):
                partners[b] = partners.get(a, a)
                yield frozenset({(swap, a), (swap, b)}), _as_array(images)


def _swap_places(word: Word, a: Any, b: Any) -> Word:
    return (*word[:a], word[b], *word[a + 1 : b], word[a], *word[b + 1 :])


def _swap_symbols(word: Word, a: Any, b: Any) -> Word:
    return tuple([b if symbol == a else a if symbol == b else symbol for symbol in word])


def _as_array(images: list[int]) -> Permutation:
    import numpy as np

    return np.array(images, dtype=np.int32)


def _changes_nothing(form: TestsForm, images: list[int]) -> bool:
    import numpy as np

    count = len(form.secrets)
    secrets, tests = images[:count], [image - count for image in images[count:]]
    for traits, order in (form.weights, secrets), (form.goals, secrets), (form.costs, tests):
        if traits is not None and [traits[k] for k in order] != traits:
            return False
    table = np.asarray(form.table.codes).reshape(count, -1)
    swapped = table.take(secrets, axis=0).take(tests, axis=1)
    names = form.table.names
    if all(own is names[0] for own in names):
        return bool(np.array_equal(table, swapped))
    # Each test has codes of its own, so translate those of its image.
    for test, image in enumerate(tests):
        codes = {name: code for code, name in enumerate(names[test])}
        translated = np.array([codes.get(name, -1) for name in names[image]])
        if not np.array_equal(table[:, test], translated[swapped[:, test]]):
            return False
    return True
