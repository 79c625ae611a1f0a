"""Following a plan in the explorer: its truth, its words, and the way on where the plan fails."""

import re
import subprocess
from pathlib import Path

import pytest

import games
from examples.chopsticks import chopsticks
from examples.dots_and_boxes import dots_and_boxes
from examples.payoff_tree import payoff_tree
from examples.tic_tac_toe import tic_tac_toe
from minimax import AnyOf, Chance, Game, Next, Words, solve
from tests.support.explorer import PHONE, SELECTED, answer, heading, search, standing, texts
from tests.support.word_lists import marks

pytestmark = pytest.mark.heavy

PRINTER = Path(__file__).parents[2] / "examples" / "printer.csv"
WORDS = ["batch", "catch", "hatch", "latch", "match", "crane", "slate", "crate", "plant"]
SCREENS = pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])


def printer(tmp_path=None, change=None):
    if not change:
        return games.diagnose(PRINTER)
    (tmp_path / "printer.csv").write_text("\n".join(change(PRINTER.read_text().splitlines())))
    return games.diagnose(tmp_path / "printer.csv")


def redraw(page, game, tmp_path):
    solve(game).draw(tmp_path / "s.html")
    page.reload()


def steps(page):
    return [re.sub(r" \([^()]*\)$", "", text) for text in texts(page, ".steps li")]


def type_in(page, *replies, box=".reply input"):
    for reply in replies:
        page.locator(box).press_sequentially(reply)
        page.keyboard.press("Enter")


def is_on_screen(page, element="document.activeElement"):
    return page.evaluate(f"""() => {{
        const {{ left, right, top, bottom }} = {element}.getBoundingClientRect();
        const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return {element}.contains(hit);
    }}""")


def play_to_the_end(page):
    script = """() => {
        const last = () => [...document.querySelectorAll(".answers .said")].at(-1);
        for (let k = 0; last() && k < 500; k++) last().click();
    }"""
    page.evaluate(script)
    return heading(page)


class TestASavedPlace:
    def test_it_holds_when_the_rows_are_sorted(self, explore, tmp_path):
        page = explore(printer())
        answer(page, "yes", "no")
        before = standing(page), steps(page)
        redraw(page, printer(tmp_path, lambda r: [r[0], *sorted(r[1:-1]), r[-1]]), tmp_path)
        assert (standing(page), steps(page), page.is_hidden(".notice")) == (*before, True)

    def test_it_is_dropped_from_where_a_changed_cost_changes_the_plan(self, explore, tmp_path):
        page = explore(printer())
        answer(page, "yes", "no", "slips")
        dearer = printer(tmp_path, lambda rows: [*rows[:-1], "cost,10s,20m,1s,3m,5m,"])
        redraw(page, dearer.replace(first="computer sees it"), tmp_path)
        assert steps(page) == ["computer sees it: yes"]
        assert page.inner_text(".notice").endswith(
            "after 1 step. Dropped: test page prints: no; paper moves: slips."
        )

    @pytest.mark.parametrize(
        ("old", "new", "presses"),
        [
            (games.bisect(labels=list("abcd")), games.bisect(labels=list("efgh")), ["good"]),
            (tic_tac_toe("........."), tic_tac_toe(".......xo"), ["Go on", "4"]),
            (games.stones([1, 5, 2, 7]), games.stones([9, 5, 2, 7]), ["Go on"]),
        ],
        ids=["commits", "board", "stones"],
    )
    def test_another_game_starts_afresh_and_says_so(self, explore, tmp_path, old, new, presses):
        page = explore(old)
        answer(page, *presses)
        redraw(page, new, tmp_path)
        assert (steps(page), "start afresh" in page.inner_text(".notice")) == ([], True)

    def test_an_address_of_button_positions_is_not_replayed(self, explore):
        page = explore(printer())
        page.goto(f"{page.url}#play-0a1b2c3d=1.1")
        assert (steps(page), "start afresh" in page.inner_text(".notice")) == ([], True)

    def test_any_text_outlasts_a_reload(self, explore):
        odd = ["a/b:c", "1", 1, "it's &=%2", "版 +"]
        page = explore(Game.from_tests(odd, ["x:/?#"], lambda secret, test: secret))
        for index in range(len(odd)):
            page.click(f".answers button >> nth={index}")
            found = heading(page), steps(page)
            page.reload()
            assert (heading(page), steps(page)) == found
            page.click("[data-do=back]")
        assert len(set(texts(page, ".answers .said"))) == len(odd)

    def test_the_browsers_back_button_takes_an_answer_back(self, explore):
        page = explore(games.guess(100), **PHONE)
        answer(page, "lower", "higher", "lower")
        page.tap("[data-do=back]")
        page.go_back()
        page.wait_for_function("document.querySelectorAll('.steps li').length === 1")
        page.go_back()
        assert (heading(page), page.url.endswith("s.html")) == ("85", True)
        page.go_forward()
        assert steps(page) == ["85: lower"]
        for _ in range(2):  # the second of which meets the entry that the page's own button left
            page.go_forward()
        assert steps(page) == ["85: lower", "69: higher"]


class TestTheTruth:
    def test_the_result_is_that_of_the_play(self, explore):
        def roll(state):
            if state == "on":
                yield "roll", {"score": Next("on", cost=3), "miss": "on", "stop": "end"}

        page = explore(Game.from_moves("on", roll, players=2, objective=Chance()))
        answer(page, "miss", "score", "miss", "score", "stop")
        assert page.inner_text(".summary") == "Result: second player wins by 6"
        assert "second player wins by 6" in texts(page, f"{SELECTED} .detail")

    def test_my_rolls_are_marked_and_only_a_return_leads_back(self, explore):
        page = explore(games.pig(10))
        answer(page, "3", "4")
        assert [text for text in texts(page, ".lit .way") if "%" not in text] == ["3", "4"]
        assert "back to an earlier box" not in texts(page, ".detail")
        page.click("[data-do=restart]")
        answer(page, "1", "1")
        assert "back to an earlier box" in texts(page, f"{SELECTED} .detail")
        assert steps(page) == ["first player: roll: 1", "second player: roll: 1"]

    def test_endless_play_is_named_when_it_comes_round(self, explore):
        page = explore(chopsticks())
        for _ in range(60):
            if page.is_visible(".again"):
                break
            page.press(".tree", "ArrowDown")  # along the line of best play
        assert page.inner_text(".again") == "This has come round again, and endless play is a draw."

    def test_a_secret_below_the_cut_is_not_said_to_be_found(self, explore):
        page = explore(games.guess(100), depth=2)
        assert search(page, "53") == "The page is cut after 2 steps, on the way to 53"

    @pytest.mark.parametrize("game", [games.pig(40), games.kayles(20)], ids=repr)
    def test_a_large_game_is_played_to_its_end(self, explore, game):
        page = explore(solve(game, exact=False))
        assert page.is_hidden(".cut-notice")
        assert play_to_the_end(page) == "game over"
        assert re.fullmatch("Result: (first|second) player wins", page.inner_text(".summary"))

    def test_alpha_beta_greys_the_same_leaves(self, explore):
        game = payoff_tree("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
        page = explore(game, drawn={"view": "game", "cutoffs": True})
        page.click("text=Open all")
        page.click("text=Fit")
        results = [text.rpartition(" ")[2] for text in texts(page, ".pruned .detail:last-of-type")]
        assert sorted(results) == ["4", "6"]

    def test_the_profile_fills_the_last_paid_step_of_a_hit(self, explore):
        page = explore(games.guess(10))
        answer(page, "lower", "correct")
        script = """(canvas) => [...canvas.getContext("2d")
            .getImageData(0.15 * canvas.width, 0.2 * canvas.height, 1, 1).data]"""
        assert page.locator("canvas").evaluate(script) == [0xB3, 0x6B, 0, 255]


class TestTheWords:
    def test_a_technician_reads_of_tests_time_and_faults(self, explore):
        page = explore(printer())
        assert (page.inner_text(".task"), standing(page)) == (
            "Find the fault",
            ("Make this test next", "computer sees it", "Time so far: 0s"),
        )
        assert len(texts(page, ".possible li")) == 7
        answer(page, "yes", "blank page")
        assert standing(page) == (
            "The search is over. The fault is",
            "empty toner",
            "Time in all: 3m",
        )
        assert not re.search(r"\b(Play|paid|pay|move)\b", page.inner_text(".play"))

    def test_no_answer_looks_recommended(self, explore):
        page = explore(printer())
        page.mouse.move(0, 0)
        script = (
            "(all) => all.map((b) => getComputedStyle(b).border + getComputedStyle(b).background)"
        )
        assert len(set(page.locator(".answers button").evaluate_all(script))) == 1

    @pytest.mark.parametrize("box", [".reply input", ".find input"])
    def test_wordle_goes_on_by_typed_replies(self, explore, box):
        solution = solve(games.wordle(WORDS))
        page, play = explore(solution), max(map(solution.play, WORDS), key=len)
        assert "g (green) if it is in its place" in page.inner_text(".legend")
        type_in(page, *(step.answer.upper() for step in play), box=box)
        assert standing(page)[1:] == (play[-1].move, f"Guesses in all: {len(play)}")

    def test_wordles_replies_are_coloured(self, explore):
        page = explore(games.wordle(WORDS, first="crane"))
        page.fill(".reply input", marks("slate", "crane"))
        tiles = page.locator(".tiles span")
        assert tiles.all_text_contents() == list("crane")
        colours = tiles.evaluate_all("(all) => all.map((tile) => tile.className)")
        assert colours == ["grey", "grey", "green", "grey", "green"]
        page.fill(".reply input", "yyyyy")
        assert (
            page.inner_text(".reply output")
            == "That isn't offered here. Is it written as the line above says?"
        )

    @pytest.mark.parametrize("typed", ["1 2", "12", "(1, 2)", "1 black, 2 white"])
    def test_masterminds_pegs_are_explained_and_typed(self, explore, typed):
        page = explore(games.mastermind(3, 3, first="123"))
        assert "A black peg means" in page.inner_text(".legend")
        type_in(page, typed)
        assert steps(page) == ["123: 1 black, 2 white"]

    @pytest.mark.parametrize(("typed", "offered"), [("1", 12), ("no", "noisy"), ("wet", "not wet")])
    def test_a_part_of_an_answer_is_not_taken_for_it(self, explore, typed, offered):
        page = explore(Game.from_tests([offered, "other"], ["look"], lambda secret, test: secret))
        type_in(page, typed)
        assert (steps(page), page.inner_text(".reply output")[:11]) == ([], "Type all of")

    def test_another_reply_to_a_sure_guess_is_not_taken_for_a_hit(self, explore):
        page = explore(games.wordle(["catch", "plant"]))
        type_in(page, marks("plant", "catch"), "gg...")
        assert (heading(page), len(steps(page))) == ("plant", 1)
        page.click(".misfit")
        page.reload()
        assert standing(page)[1:] == ("No listed word fits", "Guesses so far: 2")

    def test_a_blank_answer_has_a_name(self, explore):
        page = explore(Game.from_tests(["", "beep"], ["listen"], lambda secret, test: secret))
        assert texts(page, ".answers .said") == ["(blank)", "beep"]

    @SCREENS
    @pytest.mark.parametrize("game", [tic_tac_toe(), dots_and_boxes(1, 2)], ids=["marks", "dots"])
    def test_the_board_is_the_largest_thing_and_takes_a_move(self, explore, game, options):
        page = explore(game, **options)
        answer(page, "Go on")
        sizes = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        (board,) = page.locator(".standing .board").evaluate_all(sizes)
        assert board > max(page.locator("h1, .standing strong, .heading").evaluate_all(sizes))
        assert len(texts(page, ".answers .board")) == len(moves := texts(page, ".answers .said"))
        page.click(".standing mark >> nth=0")
        assert steps(page)[1].rpartition(" ")[2] in moves

    def test_players_keep_their_names_and_sides(self, explore):
        words = Words(players=("north", "south"), sides=lambda state: state[:2])
        page = explore(games.pig(10).replace(words=words))
        answer(page, "1", "4", "hold")
        assert texts(page, ".fact")[:2] == ["north: 0", "south: 4"]
        answer(page, "1")
        assert texts(page, ".fact")[:2] == ["north: 0", "south: 4"]
        assert standing(page)[0] == "Your turn, as south"

    @pytest.mark.parametrize(("luck", "face"), [(0, "1"), (0.4, "3"), (0.999, "6")])
    def test_dice_are_rolled_by_their_chances(self, explore, luck, face):
        page = explore(games.pig(10))
        page.evaluate(f"Math.random = () => {luck}")
        page.click("text=Roll for me")
        assert steps(page) == [f"first player: roll: {face}"]


class TestTheWayOn:
    @SCREENS
    def test_a_test_that_cannot_be_made(self, explore, options):
        page = explore(printer(), **options)
        answer(page, "yes")
        page.click(".skip")
        assert page.inner_text(".off-plan").startswith("You are off the best plan")
        assert len(texts(page, ".possible li")) == 4
        assert texts(page, ".answers .said") == ["paper moves", "other computer prints"]
        answer(page, "paper moves", "yes")
        page.reload()
        assert texts(page, ".possible li") == ["empty toner", "stuck print queue"]
        type_in(page, "other", "blank page")
        assert standing(page) == (
            "The search is over. The fault is",
            "empty toner",
            "Time in all: 9m",
        )

    def test_what_no_other_test_tells_apart_is_all_named(self, explore):
        page = explore(printer())
        answer(page, "yes", "no")
        page.click(".skip")
        assert standing(page)[:2] == (
            "No test that is left tells these apart",
            "paper jam or worn roller",
        )

    def test_after_a_result_that_was_not_offered_no_fault_is_called_found(self, explore):
        page = explore(printer())
        answer(page, "yes")
        page.click(".misfit")
        answer(page, "paper moves", "slips")
        assert standing(page) == (
            "Nothing fits every result. The nearest is",
            "worn roller",
            "Time so far: 6m",
        )
        assert "The result of test page prints fits nothing" in page.inner_text(".off-plan")

    def test_builds_with_one_label_stay_apart(self, explore):
        page = explore(games.bisect(labels=["a", "wip", "b", "wip", *"cdefghij"]))
        page.click(".skip")
        answer(page, "wip (2)", "good")
        page.reload()
        assert texts(page, ".fact")[0] == "Still possible: b … j"

    def test_no_build_is_the_culprit_off_the_plan_if_none_is_bad(self, explore):
        page = explore(games.bisect(30_000, last_is_bad=False), depth=2)
        assert search(page, "777").endswith("on the way to 777")
        page.keyboard.press("Escape")
        page.click(".skip")
        assert texts(page, ".fact")[0] == "Still possible: 1–30000 or none"
        type_in(page, "30000", "good")
        assert standing(page)[:2] == ("The search is over. The result is", "none")

    def test_every_secret_is_kept_whatever_is_picked(self, explore):
        rows = {"a": "000", "b": "?01", "c": "1?0", "d": "111", "e": "01?"}
        cells = {k: [AnyOf() if c == "?" else c for c in row] for k, row in rows.items()}
        page = explore(Game.from_tests(rows, [0, 1, 2], cells, prior="uniform"))
        for secret, row in rows.items():
            page.click(".skip")
            while texts(page, ".answers button"):
                page.click(".answers button >> nth=-1")
                answer(page, row[int(heading(page))].replace("?", "1"))
            assert secret in heading(page).split(" or ")
            page.click("[data-do=restart]")

    def test_another_guess_in_wordle(self, explore):
        page = explore(games.wordle(WORDS, first="crane"))
        page.click(".skip")
        type_in(page, "plant", marks("slate", "plant"))
        answer(page, "slate", "ggggg")
        assert standing(page) == ("The search is over. The word is", "slate", "Guesses in all: 2")

    def test_a_table_too_large_for_the_page_says_so(self, explore, tune):
        tune(max_detour_cells=3 * len(WORDS))
        page = explore(games.wordle(WORDS, hard=True))
        page.click(".skip")
        assert "holds 3 of the 9 guesses. The game's limits" in page.inner_text(".off-plan")

    def test_a_build_that_cannot_be_tested(self, explore):
        labels = [f"v{k}" for k in range(1, 41)]
        page = explore(games.bisect(labels=labels, costs=range(1, 41), untestable=[3]))
        page.click(".skip")
        type_in(page, "v3")
        assert heading(page) == "Choose a test"
        page.fill(".reply input", "")
        type_in(page, "v4", "bad", "v2", "good")
        page.reload()
        assert standing(page)[1:] == ("one of v3 … v4", "Paid in all: 6")

    def test_any_other_game_says_what_to_do(self, explore):
        page = explore(games.travel(4))
        page.click(".skip")
        assert "type skip there" in page.inner_text(".no-detour")


class TestTheSearch:
    def test_the_exact_name_is_first_and_the_others_follow(self, explore):
        legs = {"sealion": 2, "lion": 4, **{f"cat {k}": 4 for k in range(6)}, "stallion": 3}
        game = Game.from_tests(legs, ["legs"], lambda name, test: legs[name], goal=legs)
        page = explore(game)
        assert (search(page, "lion"), heading(page)) == ("Found lion after 1 step (1 of 3)", "4")
        page.keyboard.press("Enter")
        assert (heading(page), page.is_visible(".looking")) == ("4", True)
        page.keyboard.press("Enter")
        assert heading(page) == "2"
        page.click("text=Next")
        assert page.inner_text(".find output").startswith("Found stallion")

    def test_numbers_however_they_are_written(self, explore):
        page = explore(games.bisect(labels=[f"nightly-{k:04}" for k in range(410, 415)]))
        assert search(page, "412").startswith("Found nightly-0412")
        assert search(explore(games.guess(50)), "３７").startswith("Found 37")


class TestHandling:
    def test_quick_rolls_all_count(self, explore):
        page = explore(games.pig(30))
        page.locator(".answers .said").get_by_text("2", exact=True).click(click_count=3)
        assert steps(page) == ["first player: roll: 2"] * 3

    @pytest.mark.parametrize("height", [360, 720])
    def test_the_focus_stays_in_sight(self, explore, height):
        size = {"width": height * 16 // 9, "height": height}  # as at 200% zoom, and at 100%
        page = explore(games.wordle(WORDS), viewport=size)
        page.evaluate("document.querySelector('aside').scrollTop = 9999; scrollTo(0, 9999)")
        page.keyboard.press("Shift+A")
        assert page.evaluate("document.activeElement.matches('.answers button')")
        assert is_on_screen(page)
        page.focus(".answers button >> nth=-2")
        page.keyboard.press("Enter")
        assert is_on_screen(page)

    @SCREENS
    def test_long_labels_stay_within_the_page(self, explore, options):
        page = explore(games.bisect(labels=[f"{k}{'abcdef0123' * 4}" for k in range(9)]), **options)
        answer(page, "good")
        search(page, "7abc")
        page.click("[data-do=back]")
        width = page.viewport_size["width"]
        assert page.evaluate("document.documentElement.scrollWidth") == width
        rights = "(all) => all.map((cell) => cell.getBoundingClientRect().right)"
        assert max(page.locator(".moves td").evaluate_all(rights)) <= width

    def test_a_swipe_over_the_tree_scrolls_a_phones_page(self, explore):
        page = explore(games.guess(100), **PHONE)
        top, touch = page.locator(".tree").bounding_box()["y"], page.context.new_cdp_session(page)
        for k, kind in enumerate(["touchStart", *["touchMove"] * 12, "touchEnd"]):
            points = [{"x": 30, "y": top + 150 - 10 * k}] * (kind != "touchEnd")
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_function("scrollY > 50")

    @pytest.mark.parametrize("paper", ["A4", "Letter"])
    def test_printing_gives_the_steps_and_no_controls(self, explore, tmp_path, paper):
        page = explore(solution := solve(printer()))
        answer(page, "yes")
        page.pdf(path=tmp_path / "s.pdf", format=paper)
        printed = subprocess.check_output(["pdftotext", "-raw", tmp_path / "s.pdf", "-"], text=True)
        solution.draw(tmp_path / "s.txt", view="steps")
        assert "".join(printed.split()) == "".join((tmp_path / "s.txt").read_text("utf-8").split())
