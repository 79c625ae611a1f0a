"""The commands and their options."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

import typer

import minimax
from minimax.api.equilibria import shown_as
from minimax.api.proof import SUFFIXES as PROOF_SUFFIXES
from minimax.api.strategy import START, drawn_as
from minimax.api.sweeping import Solver
from minimax.cli import catalogue, report
from minimax.cli.inputs import not_reading
from minimax.cli.options import (
    AsJson,
    Caption,
    Encoding,
    Exact,
    Font,
    GameName,
    MaxStates,
    Method,
    NoCaption,
    Parameters,
    Randomized,
    Shortest,
    TimeLimit,
    Title,
)
from minimax.cli.parameters import Family, by_field, game_from, seconds
from minimax.cli.process import run_and_exit
from minimax.cli.run.choices import OnCrash, OnTimeout
from minimax.cli.sweep import SUFFIXES as SWEEP_SUFFIXES
from minimax.cli.sweep import Sweep
from minimax.cli.terminal import say, tell, working
from minimax.errors import InputError
from minimax.formats import SUFFIXES, VIEWS, given_among, require_use, writer_for, writer_of
from minimax.formats.files import IMAGES, checked_suffix, write_whole
from minimax.formats.mixed import mixed_writer
from minimax.model.both import is_for_equilibrium
from minimax.model.game import rules_of
from minimax.model.mixed import shows_mixed_play
from minimax.solvers.proving import require_provable
from minimax.views.look import Style, checked_style

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        say(f"interval-minimax {minimax.__version__}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Exact optimal strategies for searches, and for games of your own."""


@app.command("list")
def list_command(game: Annotated[str | None, typer.Argument(metavar="[GAME]")] = None) -> None:
    """List the games, or one game's parameters."""
    if game is None:
        catalogue.list_games()
    else:
        catalogue.describe_game(game)


@app.command()
def solve(
    game: GameName,
    parameters: Parameters = None,
    method: Method = "auto",
    time_limit: TimeLimit = None,
    max_states: MaxStates = None,
    shortest: Shortest = False,
    exact: Exact = True,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why the method was chosen, and what work it did.")
    ] = False,
    randomized: Randomized = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Find a game's value and its best first move; with a range such as n=1..20, for each."""
    with working():
        family = Family(game, parameters or [], encoding)
    solver = _solver(method, max_states, time_limit, shortest, exact)
    if family.swept:
        _refuse_with("a sweep", explain=explain, randomized=randomized)
        sweep = Sweep(family, solver, is_hurried=time_limit is not None)
        sweep.print_json(game) if as_json else sweep.print_table()
        return
    with working():
        rules = family.game()
    if randomized:
        _refuse_with("--randomized", method=method != "auto", explain=explain, shortest=shortest)
        with working():
            mixed = minimax.solve_randomized(rules, time_limit=time_limit)
        report.print_mixed_json(game, mixed) if as_json else report.print_mixed(mixed)
        return
    if explain and (reasons := _reasons(rules, method)):
        (tell if as_json else say)(f"{reasons}\n")
    with working():
        solution = solver(rules)
    if isinstance(solution, minimax.Equilibrium):
        if explain:
            (tell if as_json else say)(f"{report.WHY_EQUILIBRIUM}\n")
        report.print_equilibrium_json(game, solution) if as_json else report.print_equilibrium(
            solution
        )
    elif as_json:
        _warn_unless_optimal(solution)
        report.print_solution_json(game, solution)
        if explain:
            tell(f"Work: {report.work_done(solution)}")
    else:
        report.print_solution(solution, is_hurried=time_limit is not None, with_work=explain)


def _reasons(game: minimax.Game, method: str) -> str:
    """Why a method is chosen; or empty for mixed play, which has just one."""
    asked = "" if method == "auto" else f"{method} runs, as asked. Left to itself:\n"
    try:
        with working():
            return "" if shows_mixed_play(rules_of(game)) else asked + minimax.explain(game)
    except InputError as error:
        if not is_for_equilibrium(error):
            raise
        return ""


@app.command()
def draw(
    game: GameName,
    parameters: Parameters = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=f"One of {' '.join(SUFFIXES)}"),
    ] = None,
    view: Annotated[
        str | None,
        typer.Option(metavar="V", help=f"One of {', '.join(VIEWS)}; for mixed play also matrix."),
    ] = None,
    font: Font = None,
    depth: Annotated[int | None, typer.Option(min=0, help="How many moves to show.")] = None,
    compact: Annotated[bool, typer.Option("--compact", help="Fold the leaves of hits.")] = False,
    player: Annotated[int, typer.Option(min=1, max=2, help="Whose strategy to draw.")] = 1,
    cutoffs: Annotated[
        bool, typer.Option("--cutoffs", help="In the view game, grey what alpha-beta skips.")
    ] = False,
    x: Annotated[
        str | None, typer.Option(metavar="FIELD", help="What runs across a table.")
    ] = None,
    y: Annotated[str | None, typer.Option(metavar="FIELD", help="What runs up a table.")] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Keep a table to states with such a field."),
    ] = None,
    show: Annotated[
        str | None, typer.Option(metavar="WHAT", help="In a table's cells: move or value.")
    ] = None,
    title: Title = None,
    caption: Caption = None,
    no_caption: NoCaption = False,
    method: Method = "auto",
    time_limit: TimeLimit = None,
    max_states: MaxStates = None,
    shortest: Shortest = False,
    exact: Exact = True,
    randomized: Randomized = False,
    encoding: Encoding = None,
) -> None:
    """Draw the strategy, a sweep's values or, with --randomized, the hider's distribution.

    Without -o, print the tree, the steps or the chances of mixed play as text.
    """
    shaping: Any = {"depth": depth, "compact": compact, "player": player, "cutoffs": cutoffs}
    shaping |= {"x": x, "y": y, "where": where and by_field(where), "show": show}
    style = _style(font, title, caption, no_caption)
    options = shaping | style._asdict()
    with working(), not_reading(output):
        family = Family(game, parameters or [], encoding)
        firsts = [numbers[0] for numbers in family.swept.values()]
        rules = family.member(*firsts) if firsts else family.game()
    solver = _solver(method, max_states, time_limit, shortest, exact)
    unfit = {"view": view not in (None, "tree")} | dict.fromkeys(given_among(**shaping), True)
    if family.swept:
        _refuse_with("a sweep", randomized=randomized, **unfit)
        file = _plot_file(output, SWEEP_SUFFIXES)
        require_use(file.suffix.lower(), given_among(**options))
        Sweep(family, solver, is_hurried=time_limit is not None).write(file, style)
    elif randomized:
        _refuse_with("--randomized", shortest=shortest, method=method != "auto", **unfit)
        file = _plot_file(output, IMAGES)
        with working():
            minimax.solve_randomized(rules, time_limit=time_limit).draw(file, **style._asdict())
    else:
        _draw_strategy(rules, solver, view, output, options)
    if output:
        tell(f"Wrote {output}")


def _draw_strategy(
    game: minimax.Game, solver: Solver, view: str | None, output: Path | None, options: Any
) -> None:
    given, pure_view = given_among(**options), view or "tree"
    with working():
        is_mixed = shows_mixed_play(rules_of(game))
    if output is None and options["font"]:
        raise InputError("A font is for a picture. Give a file, such as -o out.svg.")
    # A bad view or file is refused before the game is solved.
    if is_mixed:
        mixed_writer(view, output, given)
    elif output is None and pure_view not in ("tree", "game", "steps"):
        raise InputError(
            "Only a tree or steps are printed as text. Give a file, such as -o out.svg."
        )
    else:
        write = (
            writer_for(pure_view, output, given) if output else writer_of(pure_view, ".txt", given)
        )
    with working():
        if isinstance(solution := solver(game), minimax.Equilibrium):
            style = checked_style(options["font"], options["title"], options["caption"])
            content = mixed_writer(view, output, given)(shown_as(solution, style, options["depth"]))
        else:
            content = write(subject := drawn_as(solution, START, options))
    write_whole(output, content) if output else say(content.decode(), end="")
    if isinstance(solution, minimax.Solution):
        _warn_unless_optimal(solution)
        is_own_plan = pure_view in ("tree", "graph", "steps") and options["player"] == 1
        if is_own_plan and subject.voice.is_lost(solution.value):
            tell(
                "The first player loses, whatever is played. --player 2 shows how the second wins."
            )


@app.command()
def check(game: GameName, parameters: Parameters = None, encoding: Encoding = None) -> None:
    """Try a game's rules on small cases, and explain any fault."""
    with working():
        rules = game_from(game, parameters or [], encoding)
        notes = minimax.check(rules)
    verdict = "the rules may not be what you meant" if notes else "no fault found"
    say(f"{rules_of(rules).title}: {verdict}.")
    for note in notes:
        say(f"Note: {note}")


@app.command()
def prove(
    game: GameName,
    parameters: Parameters = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=f"One of {' '.join(PROOF_SUFFIXES)}"),
    ] = None,
    font: Font = None,
    title: Title = None,
    caption: Caption = None,
    no_caption: NoCaption = False,
    max_states: MaxStates = None,
    encoding: Encoding = None,
) -> None:
    """Prove that no strategy does better. Without -o, print the argument in words."""
    style = _style(font, title, caption, no_caption)
    if output:
        checked_suffix(output, PROOF_SUFFIXES)
    else:
        _refuse_with("words alone", title=title is not None, caption=style.caption is not True)
    with working():
        with not_reading(output):
            rules = game_from(game, parameters or [], encoding)
        require_provable(rules_of(rules))
        proof = minimax.solve(rules, max_states=max_states).proof()
        if not output:
            words = str(proof)
        else:
            proof.save(output, **style._asdict())
    tell(f"Wrote {output}") if output else say(words)


@app.command()
def verify(
    game: GameName,
    proof: Annotated[Path, typer.Option(metavar="FILE", help="The .json that prove wrote.")],
    parameters: Parameters = None,
    encoding: Encoding = None,
) -> None:
    """Check a proof against the game's own rules, without solving anything."""
    with working():
        rules = game_from(game, parameters or [], encoding)
        value = minimax.verify(rules, proof)
    written = report.voice_of(rules).for_scripts(value)
    say(f"The proof holds: {rules_of(rules).title} has the value {written}.")


@app.command()
def play(
    game: GameName,
    parameters: Parameters = None,
    against: Annotated[
        bool, typer.Option("--against", help="You move first, against perfect play.")
    ] = False,
    shortest: Shortest = False,
    exact: Exact = True,
    encoding: Encoding = None,
) -> None:
    """Play a game: the program moves first, and you answer or reply."""
    from minimax.cli.play.against_dice import MixedSession
    from minimax.cli.play.session import Session

    with working():
        solver = _solver("auto", None, None, shortest, exact)
        solution = solver(game_from(game, parameters or [], encoding))
    if isinstance(solution, minimax.Equilibrium):
        MixedSession(solution, person_begins=against).play()
    else:
        Session(solution, person_begins=against).play()


@app.command()
def run(
    context: typer.Context,
    game: GameName,
    parameters: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME=VALUE]... -- COMMAND {}",
            help="The game's parameters, then the test. {} becomes the position's label.",
        ),
    ] = None,
    journal: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Record each verdict here, and resume from it."),
    ] = None,
    find_fix: Annotated[
        bool, typer.Option("--find-fix", help="Look for the first position that passes.")
    ] = False,
    check_ends: Annotated[
        bool, typer.Option("--check-ends", help="First test that the last position is bad.")
    ] = False,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", parser=seconds, help="End a hung test and its children."),
    ] = None,
    on_timeout: Annotated[
        OnTimeout, typer.Option(help="The verdict of a test that timed out.")
    ] = OnTimeout.bad,
    on_crash: Annotated[
        OnCrash, typer.Option(help="What to make of a signal, or an exit status above 125.")
    ] = OnCrash.stop,
    repeat: Annotated[
        int, typer.Option(metavar="N", min=1, help="Call a position good only after N passes.")
    ] = 1,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Bisect with a real command. It exits with 0 for good, 1 to 124 for bad, or 125 to skip."""
    from minimax.cli.run.command import run_plan
    from minimax.cli.run.probe import Probe

    probe = Probe(context.obj, timeout, on_timeout.value, on_crash.value)
    with working():
        rules = game_from(game, parameters or [], encoding)
    run_plan(
        rules,
        probe,
        journal_path=journal,
        find_fix=find_fix,
        check_ends=check_ends,
        repeat=repeat,
        as_json=as_json,
    )


def _solver(
    method: Any, max_states: int | None, time_limit: float | None, shortest: bool, exact: bool
) -> Solver:
    """Solves a game as its kind needs. Moves that are made at once may only show on the way."""

    def solved(game: minimax.Game) -> minimax.Solution | minimax.Equilibrium:
        pure: Any = {"time_limit": time_limit, "shortest": shortest}
        try:
            if not shows_mixed_play(rules_of(game)):
                return minimax.solve(game, method, max_states=max_states, exact=exact, **pure)
        except InputError as error:
            if not is_for_equilibrium(error):
                raise
        given = {"time-limit": time_limit is not None, "shortest": shortest}
        _refuse_with("mixed play", method=method != "auto", **given)
        return minimax.equilibrium(game, exact=exact, max_states=max_states)

    return solved


def _refuse_with(mode: str, **options: bool) -> None:
    for option, is_given in options.items():
        if is_given:
            raise InputError(f"--{option} doesn't apply with {mode}.")


def _style(font: str | None, title: str | None, caption: str | None, no_caption: bool) -> Style:
    if no_caption:
        _refuse_with("--no-caption", caption=caption is not None)
    return checked_style(font, title, not no_caption if caption is None else caption)


def _plot_file(output: Path | None, suffixes: Collection[str]) -> Path:
    if output is None:
        raise InputError("This is a plot, so give a file, such as -o plot.svg.")
    checked_suffix(output, suffixes)
    return output


def _warn_unless_optimal(solution: minimax.Solution) -> None:
    if not solution.is_optimal:
        tell(f"Not optimal: {report.shortfall(solution)}.")


def main() -> None:
    arguments, command = sys.argv[1:], []
    if arguments[:1] == ["run"] and "--" in arguments:  # the parser would not say where -- stood
        cut = arguments.index("--")
        arguments, command = arguments[:cut], arguments[cut + 1 :]
    sys.set_int_max_str_digits(0)
    run_and_exit(lambda: app(arguments, prog_name="minimax", obj=command))
