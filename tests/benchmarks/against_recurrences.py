"""First drafts against cached recurrences and peers: in fresh processes, compiling included."""

import importlib.util
import statistics
from functools import partial

import games
import minimax
from tests.benchmarks import peers
from tests.benchmarks.first_drafts import DRAFTS
from tests.benchmarks.first_drafts.margins import take_from_either_end
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row
from tests.benchmarks.own_games import numbers

METHODS = ("auto", "memo")
OUR_TIMEOUT = 120
PEER_TIMEOUT = 30
BOARDS = (("tic_tac_toe", (3, 3)), ("connect_four", (4, 4)), ("connect_four", (5, 4)))
BOARD_PEERS = {
    "OpenSpiel's alpha-beta": ("pyspiel", peers.openspiel_board),
    "easyAI with a table": ("easyAI", peers.easyai_board),
}
SMALL_GAMES = {
    "stones from either end, from moves": take_from_either_end,
    "`games.stones`": games.stones,
    "`games.guess`": lambda row: games.guess(costs=row),
}


def recursing(name, size):
    return partial(DRAFTS[name].recurse, size)


def solving(name, size, method):
    def work():
        solution = DRAFTS[name].solve(size, method)
        return solution.value, solution.method

    return work


def solving_small_games(name, count):
    items = numbers(8 * count)
    rows = [items[i : i + 8] for i in range(0, len(items), 8)]
    return lambda: sum(minimax.solve(SMALL_GAMES[name](row)).value for row in rows)


def idling():
    return int


def quickest(count, prepare, *arguments, timeout=OUR_TIMEOUT):
    """The best of several fresh processes, or None if one takes too long."""
    runs = []
    for _ in range(count):
        runs.append(in_fresh_process(prepare, *arguments, timeout=timeout))
        if runs[-1] is None:
            return None
    return min(runs, key=lambda run: run.seconds)


def report_drafts(names, repeat, is_tiny=False):
    # A recurrence's process has imported this library too, which its author's would not have.
    library = in_fresh_process(idling).megabytes - in_fresh_process(partial, int).megabytes
    print_header(
        "game", "size", "recurrence", "`auto`", "ratio", "method", "`memo`", "ratio",
        "MB: recurrence", "`auto`", "`memo`",
    )  # fmt: skip
    ratios, extra_memory = ({method: {} for method in METHODS} for _ in range(2))
    unfinished = []
    for name in names:
        draft = DRAFTS[name]
        size = draft.tiny_size if is_tiny else draft.size
        plain = quickest(repeat, recursing, name, size)
        times, megabytes = [f"{plain.seconds:.2f} s"], [plain.megabytes - library]
        for method in METHODS:
            run = quickest(repeat, solving, name, size, method)
            ratio = ratios[method][name] = (run.seconds if run else OUR_TIMEOUT) / plain.seconds
            if run:
                assert draft.agrees(run.result[0], plain.result), (name, method, run, plain)
                extra_memory[method][name] = run.megabytes - megabytes[0]
            else:
                unfinished.append(f"{name} by `{method}`")
            times += [_seconds(run, OUR_TIMEOUT), f"{'' if run else 'over '}{ratio:.2f}"]
            if method == "auto":
                times.append(run.result[1] if run else "")
            megabytes.append(run.megabytes if run else "")
        print_row(name, _words(size), *times, *megabytes)
    print()
    _report_targets(ratios, extra_memory)
    if unfinished:
        print(f"\nCut off, so worse than these figures say: {', '.join(unfinished)}.")


def _report_targets(ratios, extra_memory):
    print_header("against the recurrence", "at most", "measured", "game", "target")
    _target("`auto`, worst time ratio", 1.5, *_worst(ratios["auto"]))
    _target("`auto`, geometric mean", 0.25, statistics.geometric_mean(ratios["auto"].values()))
    _target("`memo`, median", 1.5, statistics.median(ratios["memo"].values()))
    _target("`memo`, worst", 3.5, *_worst(ratios["memo"]))
    for method, extra in extra_memory.items():
        if extra:
            _target(f"`{method}`, most extra memory in MB", 150, *_worst(extra))


def _worst(by_game):
    return max((figure, name) for name, figure in by_game.items())


def _target(what, limit, figure, name=""):
    print_row(what, limit, round(figure, 2), name, "met" if figure <= limit else "missed")


def report_boards(repeat, is_tiny=False):
    print_header("game", "board", "ours", *BOARD_PEERS, "ahead")
    for name, size in BOARDS[:1] if is_tiny else BOARDS:
        ours = quickest(repeat, solving, name, size, "auto")
        cells, rivals = [], []
        for module, prepare in BOARD_PEERS.values():
            if importlib.util.find_spec(module) is None:
                cells.append("not installed")
                continue
            run = quickest(repeat, prepare, name, *size, timeout=PEER_TIMEOUT)
            if run and ours:
                assert run.result == ours.result[0], (name, module, run, ours)
            cells.append(_seconds(run, PEER_TIMEOUT))
            rivals.append(run.seconds if run else PEER_TIMEOUT)
        is_ahead = ours and all(ours.seconds < seconds for seconds in rivals)
        verdict = ("yes" if is_ahead else "no") if rivals else ""
        print_row(name, _words(size), _seconds(ours, OUR_TIMEOUT), *cells, verdict)


def report_small(repeat, is_tiny=False):
    count = 10 if is_tiny else 10_000
    print_header(f"eight items, made and solved {count:,} times", "each", "at most")
    for name in SMALL_GAMES:
        run = quickest(repeat, solving_small_games, name, count)
        milliseconds = 1000 * (run.seconds if run else OUR_TIMEOUT) / count
        print_row(name, f"{'' if run else 'over '}{milliseconds:.3f} ms", "0.2 ms")


def _seconds(run, timeout):
    return f"{run.seconds:.3f} s" if run else f"cut off at {timeout} s"


def _words(size):
    return " × ".join(f"{number:,}" for number in size)
