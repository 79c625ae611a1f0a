"""Large boards and games of chance, beside Storm, C++ and the mere listing of their moves."""

import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import minimax
from tests.benchmarks.measuring import Measurement, in_fresh_process, print_header, print_row, timed
from tests.support import boards

HERE = Path(__file__).parent
# By the name of each model for Storm: the same rules for us, and the size.
WITH_DICE = {"grid": (boards.grid_moves, 500), "solitaire": (boards.solitaire_moves, 2000)}
BOARDS = {  # the game, the options of the solve, and the arguments of the C++ program
    "king and rook": (boards.king_and_rook, {}, "king-and-rook"),
    "the same with `shortest`, played out": (boards.king_and_rook, {"shortest": True}, None),
    "Connect Four, 5 × 5": (lambda: boards.connect_four(5, 5), {}, "connect-four 5 5"),
    "Connect Four, 6 × 5": (lambda: boards.connect_four(6, 5), {}, "connect-four 6 5"),
}


def board(name):
    make, options, _ = BOARDS[name]

    def work():
        solution = minimax.solve(make(), **options)
        play = solution.playthrough() if options else None
        while play and not play.is_over:
            play = play.answer()
        return solution.value

    return work


def with_dice(model, size, compiles=True):
    moves = WITH_DICE[model][0](size)
    game = boards.with_dice(moves if compiles else boards.uncompiled(moves))
    return lambda: minimax.solve(game, exact=False).value


def only_listing(model, size):
    """Number the states, and keep each answer's target, with no check and no solving."""
    moves = boards.uncompiled(WITH_DICE[model][0](size))

    def work():
        numbers, states, targets = {(0, 0): 0}, [(0, 0)], []
        for state in states:
            for _, outcome in moves(state):
                for after in outcome.values() if type(outcome) is dict else (outcome,):
                    after = after.state if type(after) is minimax.Next else after
                    if after not in numbers:
                        numbers[after] = len(states)
                        states.append(after)
                    targets.append(numbers[after])
        return len(states)

    return work


def by_storm(model, size):
    """With a sound method, to a relative error of 1e-9."""
    import stormpy

    def work():
        program = stormpy.parse_prism_program(HERE / f"{model}.prism")
        question = stormpy.parse_properties('Rmin=? [F "goal"]', program)
        program, (question,) = stormpy.instantiate_constants(program, {"N": size}, question)
        listed = stormpy.build_model(program, question)
        environment = stormpy.environments.sound()
        environment.solver().min_max().precision = stormpy.Rational("1/1000000000")
        result = stormpy.model_checking(listed, question, environment=environment)
        return result.get_value(listed.initial_states[0])

    return work


def in_cpp(program, arguments):
    printed, seconds = timed(lambda: subprocess.check_output([program, *arguments.split()]))
    value, megabytes = map(int, printed.split())
    return Measurement(value, seconds, megabytes)


def best(measure, *arguments):
    return min((measure(*arguments) for _ in range(3)), key=lambda run: run.seconds)


def report(unit):
    def row(name, ours, peer="", theirs=None):
        cells = [f"{ours.seconds:.2f} s, {ours.megabytes} MB", f"{ours.seconds / unit:.2f}", peer]
        if theirs:
            cells[-1] += f": {theirs.seconds:.2f} s, {theirs.megabytes} MB"
        print_row(name, *cells, f"{ours.seconds / theirs.seconds:.2f}" if theirs else "")

    print_header("game", "ours", "in T", "against", "ratio")
    for model, (_, size) in WITH_DICE.items():
        ours = best(in_fresh_process, with_dice, model, size)
        storm = find_spec("stormpy") and best(in_fresh_process, by_storm, model, size)
        assert not storm or abs(storm.result / ours.result - 1) < 2e-9
        row(f"{model}, {size:,}", ours, "Storm", storm)
        plain = in_fresh_process(with_dice, model, size, False)
        listing = in_fresh_process(only_listing, model, size)
        row("the same, not compiled", plain, "only listing", listing)
    with tempfile.TemporaryDirectory() as folder:
        program = shutil.which("g++") and Path(folder) / "boards"
        if program:
            flags = "-O3", "-march=native", "-std=c++17"
            subprocess.check_call(["g++", *flags, "-o", program, HERE / "boards.cpp"])
        for name, (_, _, arguments) in BOARDS.items():
            ours = best(in_fresh_process, board, name)
            cpp = program and arguments and best(in_cpp, program, arguments)
            assert not cpp or cpp.result == ours.result
            row(name, ours, "C++" if cpp else "", cpp)
