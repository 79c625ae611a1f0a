"""The numbered steps are read back from their files, and followed."""

import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import assume
from markdown_it import MarkdownIt
from rich.cells import cell_len

import games
from examples.balloons import balloons
from examples.gambler import gambler
from examples.hexapawn import hexapawn
from minimax import Game, InputError, Next, TooLarge, Unwinnable, solve
from tests.support.answer_tables import HIT, answer_tables

ODD = ["+", "-", "1.", "# a", "*b*", "<b>", "[c](d)", "`e`", "&amp;", "\\", "~~f~~", "a|b", "$g$"]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is absent")


def written(strategy, folder, suffix=".txt", **options):
    strategy.draw(path := folder / f"s{suffix}", view="steps", **options)
    if suffix == ".pdf":
        return subprocess.check_output(["pdftotext", "-layout", path, "-"], encoding="utf-8")
    return path.read_text("utf-8")


def read_steps(text):
    """By number: the step's first line, and where each answer leads."""
    steps = {}
    for line in text.replace("\f", "").splitlines():
        if step := re.fullmatch(r" *(\d+)\. +(.*)", line):
            steps[int(step[1])] = step[2], (exits := {})
        elif steps and (way := re.fullmatch(r" *(.*?) *→ +(.*)", line)):
            exits[way[1]] = way[2]
    return steps


def plays(steps, answers_to):
    """Each end that is reached by the answers that a secret may give, with the steps on the way."""
    waiting = [("go to 1", [])]
    for place, passed in waiting:
        if not place.startswith("go to"):
            yield place, passed
            continue
        line, exits = steps[int(place.removeprefix("go to "))]
        move = re.match(r"\w+: (.*?)( \(|$)", line)[1]
        waiting += [(exits[answer], [*passed, line]) for answer in answers_to(move, exits)]


def test_the_steps_of_generated_tables_reach_every_secret(for_games, tmp_path):
    @for_games(answer_tables(), 100)
    def follow(table):
        try:
            solution = solve(table.game())
        except Unwinnable:
            assume(False)
        text, tests = written(solution, tmp_path), {str(test): test for test in table.costs}
        assume(steps := read_steps(text))
        for secret in table.rows:

            def answers_to(test, exits, secret=secret):
                if (given := table.answers(secret, tests[test])) == [HIT]:
                    return [answer for answer in exits if exits[answer] == f"secret: {secret}"][:1]
                return map(str, given)

            ends = [end for end, _ in plays(steps, answers_to)]
            goal = str(table.goal[secret] if table.goal else secret)
            assert ends
            assert all(
                goal in re.split(", | or ", end.split(" (")[0].partition(": ")[2]) for end in ends
            )


@pytest.mark.parametrize("suffix", [".txt", pytest.param(".pdf", marks=needs_poppler)])
def test_sixty_faults_are_all_found_at_the_stated_costs(suffix, tmp_path):
    rows = {f"fault {k}": [k // 2**bit % 2 for bit in range(6)] + [k % 3] for k in range(60)}
    solution = solve(Game.from_tests(rows, range(7), rows, costs=range(3, 10)))
    steps = read_steps(written(solution, tmp_path, suffix))
    for name, row in rows.items():
        ((end, passed),) = plays(steps, lambda test, _, row=row: [str(row[int(test)])])
        paid = sum(int(re.search(r"costs (\d+)", line)[1]) for line in passed)
        assert (end, paid) == (f"secret: {name}", sum(step.cost for step in solution.play(name)))


@needs_poppler
def test_the_pages_suit_a4_and_letter(tmp_path):
    labels = [f"{k} {'a long name ' * (k % 12)}{'x' * 150 * (k == 7)}" for k in range(60)]
    solve(games.bisect(labels=labels)).draw(tmp_path / "s.pdf", view="steps")
    boxes = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "s.pdf", "-"])
    pages = ElementTree.fromstring(boxes).findall(".//{*}page")
    assert len(pages) > 2
    for page in pages:
        assert (round(float(page.get("width"))), round(float(page.get("height")))) == (595, 842)
        for word in page:
            left, top, right, bottom = map(float, word.attrib.values())
            assert (left > 50, right < 545, top > 50, bottom < 792) == (True,) * 4


@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_lines_keep_within_100_columns_and_lose_nothing(suffix, tmp_path):
    names = ["版" * 90, "w" * 250, "a long name " * 30 + "ends", "*" * 120]
    game = Game.from_tests(names, [names[2]], lambda secret, test: secret, name=names[2])
    text = written(solve(game), tmp_path, suffix)
    assert max(map(cell_len, text.splitlines())) <= 100
    bare = "".join(text.replace("\\*", "*").split())
    assert all(f"→secret:{name.replace(' ', '')}" in bare for name in names)


def test_markdown_shows_users_text_as_it_is(tmp_path):
    solution = solve(Game.from_tests(ODD, ["_t_"], lambda secret, test: secret, name="<i> #"))
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    root = ElementTree.fromstring(f"<p>{page.render(written(solution, tmp_path, '.md'))}</p>")
    assert {each.tag for each in root.iter()} == {"p", "h1", "ol", "ul", "li", "strong"}
    assert (root.find("h1").text, root.find(".//strong").text) == (
        "<i> #: worst case 1",
        "Test: _t_",
    )
    assert {item.text for item in root.findall(".//ul/li")} == {f"{a} → secret: {a}" for a in ODD}


def test_an_end_names_all_that_it_holds(tmp_path):
    game = Game.from_tests(range(100), ["t"], lambda secret, test: secret < 70)
    assert re.findall(r"\d+", written(solve(game), tmp_path).partition("True")[2]) == [
        *map(str, range(70))
    ]


def test_equal_states_share_a_number_and_play_may_come_back(tmp_path):
    steps = read_steps(written(solve(gambler(capital=1, goal=3)), tmp_path))
    assert [exits for _, exits in steps.values()] == [
        {"heads": "go to 2", "tails": "end: 0 (failure)"},
        {"heads": "end: 3 (success)", "tails": "go to 1"},
    ]


def test_the_second_players_steps_win_against_every_move(tmp_path):
    steps = read_steps(written(solve(hexapawn()), tmp_path, player=2))
    ends = {end for _, exits in steps.values() for end in exits.values() if "go to" not in end}
    assert (steps[1][0], ends) == ("Wait for the first player to move", {"end: second player wins"})


def test_costs_that_differ_stand_by_their_answers_and_a_final_by_its_end(tmp_path):
    moves = {"go": {"a": Next(1, cost=Fraction(1, 2)), "b": 2}}
    game = Game.from_moves(0, lambda state: [] if state else moves.items(), final=lambda s: s - 1)
    assert read_steps(written(solve(game), tmp_path)) == {
        1: ("Move: go (now: 0)", {"a (costs 0.5)": "end: 1", "b": "end: 2 (costs 1)"})
    }


def test_answers_keep_one_order_whatever_order_the_rules_give(tmp_path):
    def moves(state):
        return [("ask", dict.fromkeys(["yes", "no"][:: (-1) ** state], state - 1))] * bool(state)

    steps = read_steps(written(solve(Game.from_moves(4, moves)), tmp_path))
    assert [list(exits) for _, exits in steps.values()] == [["yes", "no"]] * 4


def test_a_game_that_is_over_at_once(tmp_path):
    assert "no step to take → secret: 1" in written(solve(games.guess(1)), tmp_path)


def test_what_is_refused_and_what_a_depth_gives(tmp_path):
    with pytest.raises(InputError, match="no single line"):
        written(solve(balloons([3, 1])), tmp_path)
    with pytest.raises(TooLarge, match="200,000 states"):
        written(huge := solve(games.bisect(10**18)), tmp_path)
    assert "cut short: give a larger depth" in written(huge, tmp_path, depth=0)
    text = written(huge, tmp_path, depth=2)
    assert (len(read_steps(text)), text.count("→ cut short here")) == (3, 4)


def test_a_cut_picture_names_the_view(cli):
    assert "--view steps" in cli("draw guess n=100 -o s.dot").stderr
    assert "1. Guess: 7" in cli("draw guess n=10 --view steps").stdout
