import gc
import itertools
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings

from minimax import clock
from minimax.tuning import tuned
from tests.support.command import run_apart, run_here

ROOT = Path(__file__).parents[1]

COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=50, **COMMON)
settings.register_profile("full", derandomize=True, max_examples=150, **COMMON)
settings.register_profile("thorough", max_examples=3000, **COMMON)
settings.load_profile(PROFILE := os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# Or every Python that a test starts would compile the library anew, which triples its time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """Spare the garbage collector the modules and the tests, which live to the end."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def unwatched(tune):
    """For tests that ask thousands of questions: each would compare a snapshot of the rules."""
    tune(max_snapshot_bytes=0)


@pytest.fixture
def tune():
    """Change fields of `Tuning` for the rest of the test: ``tune(first_turn=10)``."""
    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(tuned(**changes))


@pytest.fixture
def ticking(monkeypatch, tune):
    """A clock that moves on by a millisecond whenever it is read, however slow the machine is."""
    ticks = itertools.count()
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 1000))
    tune(grace=10**6)


@pytest.fixture
def public_data():
    """A file of the public data, which is kept beside the project and not in it."""

    def path_of(name):
        path = Path(os.environ.get("MINIMAX_DATA", ROOT.parent / "shared" / "data")) / name
        if not path.exists():
            pytest.skip(f"the public data file {name} is absent")
        return path

    return path_of


@pytest.fixture
def published(public_data):
    return lambda name: [line.split("\t") for line in public_data(name).read_text().splitlines()]


@pytest.fixture
def cli(tmp_path):
    """Run the command line in an empty folder. A string is split at its spaces.

    It gets a process of its own only with ``env``, so it must never be sent a signal.
    """

    def run(words, *more, stdin="", env=None):
        given = [*words.split(), *map(str, more)], tmp_path, stdin
        result = run_apart(*given, env) if env else run_here(*given)
        assert "Traceback" not in result.stderr
        assert "Unexpected error" not in result.stderr
        return result

    return run


@pytest.fixture
def history(tmp_path):
    """The commits of a new repository, whose file "status" says "fine" before the 17th."""

    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(["git", *identity, *words], cwd=tmp_path, text=True)

    git("init", "-q")
    for number in range(1, 25):
        (tmp_path / "status").write_text(f"{'broken' if number >= 17 else 'fine'} {number}")
        git("add", "status")
        git("commit", "-qm", f"Change {number}")
    return git("rev-list", "--reverse", "HEAD").split()


@pytest.fixture
def for_games():
    """Run a test on generated games: about ``count`` of them, times a factor for the profile."""

    def run(games, count):
        examples = max(2, int(count * {"quick": 0.4, "full": 5, "thorough": 100}[PROFILE]))
        return lambda test: settings(max_examples=examples)(given(games)(test))()

    return run
