"""What the explorer needs to go on with a search when its user leaves the plan."""

from typing import Any

from minimax import clock
from minimax.model.amounts import is_infinite
from minimax.model.labels import natural_order, text_of
from minimax.model.price import constant_cost, price_tables
from minimax.model.secrets.form import TestsForm
from minimax.model.split import LineSearch
from minimax.model.state import Move, size
from minimax.tuning import tuning
from minimax.views.explorer.pool import Pool, exactly
from minimax.views.outline import MOST_NAMED, Outline, Turn, distinct_names, reply_to
from minimax.words.lines import visible

MOST_REPLIES = 50_000  # over all the tests that it holds
FIRST_LETTER = ord("?")  # stands for a test's first cell; no later letter needs escaping in HTML


def detours(outline: Outline, pool: Pool) -> dict[str, Any] | None:
    """None for a game that is no search, or whose positions the page can't name."""
    rules = outline.subject.rules
    if isinstance(rules.form, TestsForm):
        return _table(outline, rules.form, pool)
    is_named = (
        not rules.form.names.has_labels or rules.form.size(outline.subject.root) <= MOST_NAMED
    )
    if rules.line_search and is_named and not outline.subject.every_move:
        return _line(outline, rules.line_search)
    return None


def _table(outline: Outline, form: TestsForm, pool: Pool) -> dict[str, Any]:
    """The table of answers. If it is too large, the plan's own tests are the first to be kept."""
    planned = [stop.move for stop in outline.stops if stop.turn is Turn.STRATEGY]
    possible = (form.tests[number] for number in form.possible_tests)
    wanted = list(dict.fromkeys([*planned, *possible]))
    tests, replies = {}, 0
    for test in wanted[: tuning().max_detour_cells // len(form.secrets)]:
        clock.check_deadline()
        if (
            replies := replies + len(set(form.table.column(form.test_numbers[test])))
        ) > MOST_REPLIES:
            break
        name = outline.renamed.get(test, visible(text_of(test)))
        tests[test] = {"name": name} | _column(outline, form, test, pool)
    caveats = []
    if len(tests) < len(wanted):
        caveats.append(
            f"This page holds {len(tests):,} of the {len(wanted):,} {outline.guide.moves}."
        )
    if form.allowed or form.at_most is not None:
        caveats.append(f"The game's limits on {outline.guide.moves} are not checked here.")
    return {
        "secrets": [visible(text_of(secret)) for secret in form.secrets],
        "goals": form.goals and pool.each(visible(text_of(goal)) for goal in form.goals),
        "mustGuess": form.must_guess,
        "firstLetter": FIRST_LETTER,
        "tests": [tests[test] for test in form.tests if test in tests],
        "caveat": " ".join(caveats),
    }


def _column(outline: Outline, form: TestsForm, test: Move, pool: Pool) -> dict[str, Any]:
    """A letter for each secret picks one of ``cells``, which lists the indices of its replies."""
    table, number, cost = form.table, form.test_numbers[test], form.cost_of(test)
    column, names = table.column(number), table.names[number]
    letters = {code: chr(FIRST_LETTER + k) for k, code in enumerate(sorted(set(column)))}
    cells = [table.answers(number, code) for code in letters]
    given = sorted(dict.fromkeys(names[a] for cell in cells for a in cell), key=natural_order)
    typed = distinct_names({answer: text_of(answer) for answer in given})
    index_of = {answer: index for index, answer in enumerate(given)}
    narrator = outline.subject.narrator
    return {
        "amount": exactly(cost),
        "price": "" if outline.guide.counts_moves else outline.guide.price(cost),
        "letters": "".join(map(letters.__getitem__, column)),
        "cells": pool.one(tuple(tuple(index_of[names[a]] for a in cell) for cell in cells)),
        "replies": [pool.reply(reply_to(narrator, form.start, test, a, typed[a])) for a in given],
        "guesses": form.secret_numbers.get(test, -1) if form.must_guess else -1,
    }


def _line(outline: Outline, search: LineSearch) -> dict[str, Any]:
    rules, root = outline.subject.rules, outline.subject.root
    answers = list(filter(None, (search.below, search.hit, search.above)))
    barred = {k for k in search.untestable if root.lo <= k <= root.hi}
    prices: list[list[str]] | None = None  # by answer: one price for all, or one for each position
    if rules.final == 0 and (cost := constant_cost(rules.cost)) is not None:
        prices = None if is_infinite(cost) else [[exactly(cost)]] * len(answers)
    elif rules.final == 0 and price_tables(rules.cost) and size(root) <= MOST_NAMED:
        probes = range(root.lo, root.hi + bool(search.hit))
        costs = [[0 if k in barred else rules.cost_of(root, k, a) for k in probes] for a in answers]
        barred |= {k for own in costs for k, c in zip(probes, own, strict=True) if is_infinite(c)}
        prices = [[exactly(0 if is_infinite(cost) else cost) for cost in own] for own in costs]
    caveats = []
    if search.lives is not None:
        caveats.append("Lives are not counted here.")
    if prices is None:
        caveats.append("The total leaves out the steps off the plan.")
    return {
        "answers": list(map(visible, answers)),
        "free": search.free,
        "barred": list(map(exactly, sorted(barred))),
        "prices": prices,
        "caveat": " ".join(caveats),
    }
