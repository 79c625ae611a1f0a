"""The explorer in headless Chromium, which is found on the PATH."""

import re
from fractions import Fraction

import pytest

import games
from examples.flaky_test import flaky
from examples.gambler import gambler
from minimax import Alternating, Chance, Game, State, read_table, solve
from tests.support import small_games
from tests.support.explorer import PHONE, SELECTED, answer, heading, search, standing, texts

pytestmark = pytest.mark.heavy

COSTS = [30, 1, 20, 2, 10, 10, 20, 2, 5, 2, 30, 2]
MARKUP = [
    "</script><script>ran=1</script>",
    "<img src=x onerror=ran=1>",
    "{{script}}",
    "<!--",
    "版",
]


def style(page, selector, name):
    script = "(element, name) => getComputedStyle(element)[name]"
    return page.locator(selector).first.evaluate(script, name)


def is_in_sight(page, selector):
    script = """(elements) => {
        const stage = document.querySelector(".stage").getBoundingClientRect();
        return elements.length > 0 && elements.every((element) => {
            const { left, right, top, bottom } = element.getBoundingClientRect();
            return left >= stage.left && right <= stage.right
                && top >= stage.top && bottom <= stage.bottom;
        });
    }"""
    return page.locator(selector).evaluate_all(script)


def painted_share(page, x, y):
    """How much of a 6 by 6 patch of the profile is painted, at shares of its width and height."""
    script = """(canvas, [x, y]) => canvas.getContext("2d")
        .getImageData(x * canvas.width, y * canvas.height, 6, 6)
        .data.filter((byte, k) => k % 4 === 3 && byte).length / 36"""
    return page.locator("canvas").evaluate(script, [x, y])


class Board(Alternating):
    def start(self, lo, hi):
        return State(0, 0, "X O\n   \nO X")

    def is_over(self, state):
        return state.extra.count(" ") < 4

    def moves(self, state):
        return [place for place, mark in enumerate(state.extra) if mark == " "]

    def answers(self, state, place):
        return State(0, 0, f"{state.extra[:place]}i{state.extra[place + 1 :]}")


class TestWhatItSays:
    def test_a_bisection_from_start_to_culprit(self, explore):
        page = explore(games.bisect(costs=COSTS))
        assert standing(page) == ("Make this test next", "8", "Paid so far: 0")
        answer(page, "good")
        assert standing(page) == ("Make this test next", "10", "Paid so far: 2")
        answer(page, "bad", "bad")
        assert standing(page) == ("The search is over. The culprit is", "9", "Paid in all: 9")

    def test_likelier_paths_are_wider_even_if_marked_or_lit(self, explore):
        def roll(state, move):
            return {"rare": State(2, 2), "usual": State(3, 3), "likely": State(4, 4)}

        weights = {"rare": 1, "usual": 3, "likely": 6}
        odds = Chance(lambda state, move, answer: weights[answer])
        page = explore(Game(1, 4, roll, lambda s, m, answer: 9 - weights[answer], objective=odds))
        answer(page, "usual")
        layers = "marked", "lit", "plain"
        widths = [float(page.get_attribute(f".edges.{k} path", "stroke-width")) for k in layers]
        assert widths[0] < widths[1] < widths[2]
        assert "Likelier paths are wider." in texts(page, ".key li")

    @pytest.mark.parametrize("scheme", ["light", "dark"])
    def test_the_key_shows_what_is_drawn(self, explore, scheme):
        page = explore(games.stones([1, 5, 233, 7]), color_scheme=scheme)
        page.click("text=Open all")
        for kind in "move", "rival", "outcome":
            drawn = style(page, f".node.{kind} rect", "fill")
            assert style(page, f".sample.{kind}", "backgroundColor") == drawn
        marked = style(page, ".edges.marked path", "stroke")
        assert style(page, ".sample.marked", "backgroundColor") == marked
        assert not re.search("light|dark|wider|cut", page.inner_text(".key"), re.IGNORECASE)
        paper = style(page, ".minimax-explorer", "backgroundColor")
        assert (max(map(int, re.findall(r"\d+", paper))) < 60) == (scheme == "dark")

    @pytest.mark.parametrize(("prior", "shown"), [(None, "costliest secret"), ("uniform", "mean")])
    def test_a_cut_range_is_striped_and_explained(self, explore, prior, shown):
        game = games.bisect(costs=COSTS, prior=prior)
        page = explore(game, depth=2)
        assert 0 < painted_share(page, 0.1, 0.5) < 0.5
        assert page.inner_text(".profile .caption").endswith(f"shows only its {shown}.")
        answer(page, "bad", "bad")
        assert page.inner_text(".question").startswith("The page is cut here.")
        whole = explore(game)
        assert painted_share(whole, 0.03, 0.5) == 1
        assert "striped" not in whole.inner_text(".profile .caption")

    def test_the_profile_has_axes(self, explore):
        page = explore(games.guess(10))
        assert texts(page, ".chart span") == ["0", "paid", "16", "1", "secret", "10"]
        assert "The dashed line is the worst case, 16." in page.inner_text(".profile .caption")

    def test_a_column_shows_the_least_favourable_of_its_secrets_under_maximize(self, explore):
        def last_bit(state):
            return 100 * (state.lo % 2)

        page = explore(games.bisect(1024).replace(maximize=True, cost=0, final=last_bit), depth=10)
        assert "the least favourable shows" in page.inner_text(".profile .caption")
        assert painted_share(page, 0.3, 0.7) == 0

    def test_a_long_label_stays_one_item(self, explore):
        labels = [f"{k}: mend the parser where a quoted field ends in a backslash" for k in "abc"]
        page = explore(games.guess(labels=labels))
        assert heading(page) == labels[1]
        assert texts(page, ".fact span")[0] == f"{labels[0]} … {labels[2]}"
        assert len(texts(page, f"{SELECTED} .heading")) > 1

    def test_a_board_keeps_its_columns(self, explore):
        page = explore(Game(0, 0, Board(), 0, final=-1, maximize=True))
        assert texts(page, ".standing .board") == ["X O\n   \nO X"]
        assert texts(page, f"{SELECTED} .columns") == ["X O", "   ", "O X"]
        for part in ".standing .board", f"{SELECTED} .columns":
            assert style(page, part, "fontFamily") == "monospace"
            assert style(page, part, "whiteSpace") == "pre"

    def test_the_user_plays_the_rival(self, explore):
        page = explore(games.stones([1, 5, 233, 7]))
        assert standing(page)[0] == "The strategy's move, as the first player"
        answer(page, "Go on")
        assert standing(page)[0].startswith("Your turn")
        answer(page, "takes 7")
        assert standing(page)[1:] == ("takes 233", "Score: second player leads by 6")

    def test_each_move_has_its_worth_and_sum(self, explore):
        page, options = explore(games.guess(10)), solve(games.guess(10)).options()
        assert texts(page, "td:not(.sum)") == [str(x) for pair in options.items() for x in pair]
        assert texts(page, ".chosen td") == ["7", "7 + max(8, 9) = 16", "16"]
        assert page.inner_text(".moves .caption").startswith("A guess's worth is what is paid")

    def test_tree_items_know_their_place(self, explore):
        page = explore(games.guess(10))
        answer(page, "higher")
        names = "level", "posinset", "setsize"
        assert [page.get_attribute(SELECTED, f"aria-{name}") for name in names] == ["2", "3", "3"]

    def test_labels_stay_text(self, explore):
        page = explore(games.guess(labels=MARKUP))
        for label in MARKUP:
            search(page, label)
            assert heading(page) == label
        assert page.evaluate("[window.ran, document.images.length]") == [None, 0]


class TestTheSearch:
    def test_a_secret_lights_its_path(self, explore):
        page, solution = explore(games.guess(30)), solve(games.guess(30))
        for secret in range(1, 31, 3):
            search(page, str(secret))
            moves = [str(step.move) for step in solution.play(secret)]
            assert [text.split(":")[0] for text in texts(page, ".steps li")] == moves
            assert texts(page, f"{SELECTED}.lit .heading") == [str(secret)]
        assert search(page, "31") == "Not in this tree"

    def test_a_number_is_a_name_and_not_a_position(self, explore):
        page = explore(games.bisect(labels=["3", "5", "8", "9", "12", "15", "20"]))
        assert {search(page, query) for query in ("7", "1", "2")} == {"Not in this tree"}
        search(page, "5")
        assert standing(page)[:2] == ("The search is over. The culprit is", "5")

    def test_the_closest_name_wins(self, explore):
        page = explore(games.bisect(labels=["v2.0-beta", "v2.0", "rc-fix", "fix it", "41f3a9"]))
        for query, found in ("V2.0", "v2.0"), ("FIX", "fix it"), ("41", "41f3a9"):
            assert search(page, query).startswith(f"Found {found} after")
            assert heading(page) == found

    def test_a_rivals_move_is_found(self, explore):
        page = explore(games.stones([1, 5, 233, 7]))
        assert search(page, "takes 7") == "Found takes 7 after 2 steps (1 of 2)"
        assert texts(page, f"{SELECTED} .way") == ["takes 7", "-7"]

    def test_a_result_goes_when_the_path_changes(self, explore):
        page = explore(games.guess(10))
        assert search(page, "4")
        page.click("[data-do=back]")
        assert (page.inner_text(".find output"), page.input_value(".find input")) == ("", "")

    def test_a_larger_tree_is_cut_visibly(self, explore, tune):
        tune(explorer_states=100)
        page = explore(games.bisect(2**63))
        assert "cut after 5 tests" in page.inner_text(".cut-notice")
        assert search(page, str(2**63)).startswith("The page is cut after 5 steps")
        assert search(page, "x") == "Not in this page, which is cut"


class TestThePlace:
    def test_every_step_is_listed(self, explore):
        page, play = explore(games.guess(100)), solve(games.guess(100)).play(1)
        search(page, "1")
        assert len(play) > 8
        assert [text.split(":")[0] for text in texts(page, ".steps li")] == [
            str(step.move) for step in play
        ]

    def test_a_retry_goes_on_and_is_paid(self, explore):
        page = explore(flaky(4))
        answer(page, "crash", "crash")
        assert standing(page) == ("Make this move next", "2", "Paid so far: 2")
        assert page.inner_text(".again") == "Try again."
        page.click("[data-do=back]")
        answer(page, "good", "crash", "bad")
        page.reload()
        assert standing(page)[1:] == ("3", "Paid in all: 4")
        assert texts(page, ".steps span") == [f" (paid {paid})" for paid in (1, 2, 3, 4)]

    @pytest.mark.parametrize(
        ("price", "paid"), [("0.1", "0.3"), ("40m30s", "2h1m30s"), (Fraction(1, 7), "≈0.428571")]
    )
    def test_retries_add_up_exactly(self, explore, tmp_path, price, paid):
        (tmp_path / "t.csv").write_text(f"{price}\n" * 2)
        cost = read_table(tmp_path / "t.csv") if isinstance(price, str) else price
        page = explore(flaky(2).replace(cost=cost))
        answer(page, "crash", "crash", "bad")
        assert page.inner_text(".paid span") == paid

    def test_play_follows_a_way_back(self, explore):
        page = explore(gambler(capital=1, goal=3))
        answer(page, "heads", "tails", "heads", "tails")
        assert standing(page)[:2] == ("Make this move next", "stake 1")
        page.reload()
        answer(page, "heads", "heads")
        assert standing(page)[1:] == ("3",)
        assert page.inner_text(".summary") == "Success"

    def test_looking_around_keeps_the_play(self, explore):
        page = explore(games.guess(100))
        answer(page, "lower", "higher")
        place = standing(page)
        page.locator(".find input").press_sequentially("77x")
        assert (standing(page), page.is_hidden(".looking")) == (place, True)
        for look in (
            lambda: search(page, "3"),
            lambda: page.click("canvas", position={"x": 5, "y": 5}),
            lambda: page.press(".tree", "Home"),
            lambda: page.press(".tree", "ArrowUp"),
            lambda: page.locator(".node[aria-level='4'] .heading").first.click(),
        ):
            look()
            assert standing(page) != place
            page.reload()
            page.click("text=Return to my play")
            assert standing(page) == place
        page.click("text=Fold all")
        assert standing(page) == place

    def test_the_browsers_back_button_undoes_a_new_start(self, explore):
        page = explore(games.guess(100))
        answer(page, "lower", "higher")
        place = heading(page)
        search(page, "3")
        page.click("text=Play from here")
        assert (heading(page), page.is_hidden(".looking")) == ("3", True)
        page.go_back()
        page.click("text=Return to my play")
        assert heading(page) == place
        page.click("[data-do=restart]")
        page.reload()
        assert (heading(page), "#" in page.url) == ("85", False)

    def test_an_address_holds_in_a_deeper_file_but_not_in_another_game(self, explore, tmp_path):
        page = explore(games.guess(100), depth=2)
        answer(page, "lower", "higher")
        solve(games.guess(100)).draw(tmp_path / "s.html")
        page.reload()
        assert (heading(page), len(texts(page, ".answers button"))) == ("77", 3)
        page.goto(f"{page.url}/9:x/%")
        assert heading(page) == "77"
        solve(games.guess(10)).draw(tmp_path / "s.html")
        page.reload()
        assert heading(page) == "7"

    def test_a_double_click_answers_once(self, explore):
        page = explore(games.guess(100))
        page.dblclick(".answers >> text=lower")
        assert len(texts(page, ".steps li")) == 1
        assert "was not counted" in page.inner_text(".notice")

    @pytest.mark.parametrize("button", ["back", "restart"])
    def test_keys_work_after_a_button_has_nothing_left_to_do(self, explore, button):
        page = explore(games.guess(10))
        answer(page, "higher")
        page.press(f"[data-do={button}]", "Enter")
        assert page.get_attribute(f"[data-do={button}]", "aria-disabled") == "true"
        page.keyboard.press("ArrowDown")
        assert heading(page) == "9"

    def test_two_in_another_page_as_in_a_notebook(self, explore, tmp_path):
        page, path = explore(games.guess(10)), tmp_path / "s.html"
        path.write_text(f"<div>{path.read_text('utf-8')}</div>" * 2, "utf-8")
        page.reload()
        page.locator(".answers >> text=higher").last.click()
        assert (texts(page, ".standing strong"), page.url) == (["7", "9"], path.as_uri())
        page.reload()
        assert texts(page, ".standing strong")[1] == "9"


class TestTheControls:
    def test_the_keyboard(self, explore):
        page, seen = explore(games.guess(10)), []
        for key in "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowUp", "Home", "Escape":
            page.keyboard.press(key)
            seen.append(heading(page))
        assert seen == ["9", "7", "3", "1", "3", "7", "7"]
        page.keyboard.press("Enter")
        assert page.get_attribute(SELECTED, "aria-expanded") == "false"
        page.keyboard.type("/4")
        page.keyboard.press("Enter")
        assert heading(page) == "4"

    def test_a_whole_play_by_keyboard(self, explore):
        page = explore(games.bisect(4))
        for key in "a", "Tab", "Enter", "Enter", "Enter":
            page.keyboard.press(key)
        assert standing(page) == ("The search is over. The culprit is", "3", "Tests in all: 2")
        for key in "Backspace", "a":
            page.keyboard.press(key)
        page.keyboard.press("Backspace")
        page.keyboard.down("Enter")
        page.keyboard.down("Enter")  # as when the key is held
        assert len(texts(page, ".steps li")) == 1

    def test_only_a_sign_folds(self, explore):
        page = explore(games.guess(10))
        count = page.locator("[role=treeitem]").count()
        page.locator(f"{SELECTED} rect").click(position={"x": 8, "y": 8})
        assert page.locator("[role=treeitem]").count() == count > 1
        page.click(f"{SELECTED} .sign")
        assert page.locator("[role=treeitem]").count() == 1

    def test_the_mouse_pans_and_zooms(self, explore):
        page = explore(games.guess(10))
        box = page.locator(f"{SELECTED} rect")
        start = box.bounding_box()
        page.mouse.move(100, 600)
        page.mouse.down()
        page.mouse.move(160, 600)
        page.mouse.up()
        page.evaluate("new Promise(requestAnimationFrame)")
        assert box.bounding_box()["x"] == pytest.approx(start["x"] + 60, abs=1)
        page.mouse.wheel(0, 300)
        width = f"document.querySelector('{SELECTED} rect').getBoundingClientRect().width"
        page.wait_for_function(f"{width} < {0.8 * start['width']}")

    def test_zooming_keeps_the_selected_box_in_sight(self, explore):
        page = explore(games.guess(100))
        search(page, "1")
        for key in "+++++-----------0+++++++":
            page.press(".tree", key)
            assert is_in_sight(page, f"{SELECTED} rect")

    @pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
    def test_fit_shows_all_of_a_long_path(self, explore, options):
        page = explore(games.eggs(300, 1), **options)
        search(page, "300")
        page.click("text=Fit")
        assert len(texts(page, ".steps li")) == 300
        assert is_in_sight(page, f".edges.lit path, {SELECTED} rect")
        assert page.get_attribute(".edges.lit path", "d").count("M") == 300

    def test_a_phone(self, explore):
        page = explore(games.guess(100), color_scheme="dark", **PHONE)
        assert page.locator(".answers").bounding_box()["y"] < 500
        scale = "(text) => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize)"
        sizes = [page.locator(".detail").first.evaluate(scale)]
        page.tap(".answers >> text=lower")
        assert standing(page) == ("Make this guess next", "69", "Paid so far: 85")
        search(page, "1")
        sizes.append(page.locator(".detail").first.evaluate(scale))
        assert min(sizes) >= 12
        assert is_in_sight(page, f"{SELECTED} rect")
        page.tap("text=Return to my play")
        assert heading(page) == "69"
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    def test_10000_positions(self, explore, tmp_path):
        page = explore(games.guess(10_000))
        assert (tmp_path / "s.html").stat().st_size < 5_000_000
        assert page.is_hidden(".cut-notice")
        search(page, "7,777")
        page.click("text=Open all")
        page.click("text=Fit")
        assert heading(page) == "7777"
        assert is_in_sight(page, ".edges.lit path")
        assert page.locator("[role=treeitem]").count() < 1_000


class TestGamesFromMoves:
    def test_tic_tac_toe_is_played_on_its_board(self, explore):
        page = explore(small_games.tic_tac_toe())
        assert heading(page) == "3"
        assert "X O .\n. X .\n. . O" in page.inner_text(".standing")
        answer(page, "Go on")
        assert texts(page, ".answers .said") == ["2", "5", "6", "7"]
        answer(page, "5", "Go on")
        assert "X O .\nX X O\nX . O" in page.inner_text(".standing")
        assert not texts(page, ".answers button")

    def test_a_player_moves_again(self, explore):
        page = explore(small_games.sweets())
        instruction, move, _ = standing(page)
        assert move == "one"
        answer(page, "Go on")
        assert standing(page)[:2] == (instruction, "two")
        answer(page, "Go on", "one")
        assert page.inner_text(".summary") == "Result: first player wins by 2"
