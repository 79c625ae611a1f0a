"""A table with labels is matched by name, and never read by position."""

import math
import unicodedata

import pandas as pd
import pytest

from games import bisect, diagnose, eggs, guess, mastermind, wordle
from minimax import Expected, Game, InputError, RuleError, Threshold, read_table, solve
from minimax.cli.parameters import game_from

ANSWERS = {
    "a": {"noise": 0, "light": 0},
    "b": {"noise": 0, "light": 1},
    "c": {"noise": 1, "light": 2},
}
FRAME = pd.DataFrame(ANSWERS).T
COSTS, PRIOR = {"a": 60, "b": 5, "c": 1, "d": 9}, {"c": 8, "a": 2, "d": 30, "b": 1}
WORDS = ["crane", "slate", "crate"]


@pytest.fixture(params=["file", "series"])
def column(request, tmp_path):
    def make(rows):
        if request.param == "series":
            return pd.Series(rows)
        path = tmp_path / "column.csv"
        path.write_text("name,amount\n" + "".join(f'"{k}",{x}\n' for k, x in rows.items()))
        return read_table(path)

    return make


def form_of(answer=ANSWERS, secrets="abc", **more):
    return Game.from_tests(list(secrets), ["noise", "light"], answer, **more)._rules.form


def test_costs_priors_and_goals_of_tests(column):
    form = form_of(costs=column({"light": 5, "noise": 1}), prior=column(PRIOR), goal=column(PRIOR))
    assert (form.costs, form.weights, form.goals) == ([1, 5], [2, 1, 8], [2, 1, 8])


@pytest.mark.parametrize("argument", ["prior", "goal"])
@pytest.mark.parametrize(("labels", "named"), [("abx", "'c'.*'x'"), ("xyz", "'a'.*'x'")])
def test_a_label_that_matches_nothing_is_named(column, argument, labels, named):
    with pytest.raises(InputError, match=named):
        form_of(**{argument: column(dict.fromkeys(labels, 1))})


def test_tables_of_answers():
    turned = FRAME.iloc[::-1, ::-1]
    rows = [turned.loc[secret] for secret in "abc"]
    for table in turned, rows, pd.Series(rows[::-1], list("cba")), pd.DataFrame(FRAME.to_numpy()):
        form = form_of(table)
        assert form.parts(form.start, "noise") == {0: {"a", "b"}, 1: {"c"}}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"answer": FRAME.rename(columns={"light": "Light"})}, "'Light'"),
        ({"answer": FRAME.rename(index={"c": "C"})}, "'C'"),
        ({"answer": [pd.Series({"Light": 0, "noise": 0})] * 3}, "'Light'"),
        ({"answer": FRAME.set_index([FRAME.index, FRAME.index])}, r"\('a', 'a'\)"),
        ({"prior": pd.Series({"C": 1, "a": 2, "b": 3})}, "'C'"),
        ({"prior": pd.Series([1, 2, 3, 4], list("abca"))}, "'a' occurs twice"),
    ],
)
def test_one_wrong_label(arguments, named):
    with pytest.raises(InputError, match=named):
        form_of(**arguments)


@pytest.mark.parametrize("secrets", [[7, 3, 5], [(1, 2), (0, 1), (0, 2)]])
def test_secrets_that_are_not_text(column, secrets):
    prior = column(dict(zip(secrets[::-1], [30, 20, 10], strict=True)))
    assert form_of(FRAME.to_numpy(), secrets, prior=prior).weights == [10, 20, 30]


def test_an_index_of_row_numbers():
    cells, default, filtered = (
        FRAME.to_numpy(),
        pd.Series([4, 5, 6]),
        pd.Series([4, 5, 6], [0, 2, 9]),
    )
    for secrets, prior in ("abc", filtered), ([1, 2, 3], default), ([0, 1, 2], default):
        assert form_of(cells, secrets, prior=prior).weights == [4, 5, 6]
    with pytest.raises(InputError, match="may be secrets or only row numbers"):
        form_of(cells, [2, 0, 1], prior=default)
    with pytest.raises(InputError, match="the secret 1, and the label 0"):
        form_of(cells, [1, 2, 3], prior=filtered)
    with pytest.raises(InputError, match="the position '1', and the label 0"):
        bisect(costs=filtered)


def test_missing_values():
    blank = FRAME.astype("Int64")
    blank.loc["a", "light"] = pd.NA
    for arguments in {"answer": blank}, {"goal": blank.light}, {"prior": blank.light}:
        with pytest.raises(RuleError, match="NA"):
            form_of(**arguments)


def test_the_priors_of_word_games(column):
    for spell in str.lower, str.upper:
        weights = {spell("slate"): 1, spell("crate"): 1, spell("crane"): 100}
        for prior in column(weights), weights:
            assert solve(wordle(WORDS, prior=prior)).move() == "crane"
    for kind in str, int:
        prior = column({kind(code): code for code in (22, 21, 12, 11)})
        assert mastermind(2, 2, prior=prior)._rules.form.weights == [11, 12, 21, 22]


def test_a_file_is_matched_in_any_case(tmp_path):
    (tmp_path / "costs.csv").write_text("test,time\nLIGHT,5m\nNoise,1m\n")
    form = diagnose(FRAME, costs=read_table(tmp_path / "costs.csv"))._rules.form
    assert (form.costs, form.is_timed) == ([60, 300], True)


def test_games_on_an_interval(column):
    costs, prior = column(COSTS), column(PRIOR)
    listed, weights = list(COSTS.values()), [PRIOR[name] for name in COSTS]
    pairs = [
        (bisect(costs=costs, prior=prior), bisect(costs=listed, prior=weights)),
        (bisect(good=costs, bad=prior), bisect(good=listed, bad=weights)),
        (bisect(costs=prior, labels=list("abcd")), bisect(costs=weights)),
        (guess(lower=costs, higher=prior), guess(lower=listed, higher=weights)),
        (
            eggs(costs=costs, prior=column({"none": 7} | PRIOR)),
            eggs(costs=listed, prior=[*weights, 7]),
        ),
        (Game(1, 4, Threshold(), prior, labels=list("abcd")), bisect(costs=weights)),
        (
            Game(1, 4, Threshold(), costs, objective=Expected(prior)),
            bisect(costs=listed, prior=weights),
        ),
    ]
    for by_name, by_position in pairs:
        assert solve(by_name).value == solve(by_position).value


def test_an_infinite_price_moves_with_its_label(column):
    game = bisect(costs=column(PRIOR | {"c": math.inf}), labels=list("abcd"))
    assert game.split.untestable == {3}


@pytest.mark.parametrize("labels", ["abcx", "wxyz"])
def test_other_labels_on_an_interval(column, labels):
    other = column(dict.fromkeys(labels, 1))
    for arguments in {"costs": column(COSTS)}, {"labels": list("abcd")}:
        with pytest.raises(InputError, match="matches no position"):
            bisect(prior=other, **arguments)


def test_columns_of_one_file_belong_together(tmp_path):
    (path := tmp_path / "t.csv").write_text("version,sha,time\n1.9,fe,5\n2.0,ab,7\n2.1,cd,9\n")
    game = game_from("bisect", [f"costs={path}:time", f"labels={path}:sha"])
    assert (game.label(2), game.cost(game.start, 2, "bad")) == ("ab", 7)


@pytest.mark.parametrize(
    ("secret", "guessed", "marks"),
    [
        ("ΛΟΓΟΣ", "ΣΟΦΙΑ", "yg..."),
        ("İNSAN", "ILGIN", "....g"),
        (unicodedata.normalize("NFD", "école"), "étale", "g..gg"),
        ("ẹ́ko", "eko", ".gg"),
        ("CRANE", "slate", "..g.g"),
    ],
)
def test_letters_and_capitals_in_wordle(secret, guessed, marks):
    steps = solve(wordle([secret, guessed], first=guessed)).play(secret=secret)
    assert [step.answer for step in steps] == [marks, "g" * len(marks)]


def test_many_secrets_that_no_test_tells_apart():
    game = Game.from_tests([f"{k:0500}" for k in range(900)], [0], lambda s, _: int(s) % 30)
    remark = game._rules.form.remark()
    assert len(remark) < 400
    assert remark.endswith("and 27 more groups.")
