"""Generated git histories, and ``minimax run`` with a function in place of a command."""

import contextlib
import io
import re
import subprocess

from minimax.cli.run.bisection import Bisection
from minimax.cli.run.command import Runner
from minimax.cli.run.journal import Journal
from minimax.cli.run.probe import Result


def search(game, verdict_at, *, find_fix=False, repeat=1, journal=None):
    """The finished bisection, and every position that it tested, in order."""
    tested = []

    def probe(position, label):
        tested.append(position)
        return Result(position, label, verdict_at(position), 0.0)

    runner = Runner(Bisection(game, find_fix, repeat), journal or Journal(), probe)
    with contextlib.redirect_stderr(io.StringIO()):
        runner.resume()
        runner.finish()
    return runner.bisection, tested


def verdicts(culprit, broken=()):
    return lambda k: "skip" if k in broken else "good" if k < culprit else "bad"


def git(folder, *words, stdin=None):
    streams = {"input": stdin, "capture_output": True, "text": True}
    return subprocess.run(["git", *words], cwd=folder, check=True, **streams).stdout


def make_history(folder, parents):
    """Commit k has the parents ``parents[k]``, the subject "Change k" and k in the file "number".

    The last is the branch main, which is checked out. Returns the hashes.
    """
    git(folder, "init", "-q")
    git(folder, "symbolic-ref", "HEAD", "refs/heads/main")
    lines = []
    for k, own in enumerate(parents):
        lines += ["reset refs/heads/main", "commit refs/heads/main", f"mark :{k + 1}"]
        lines += [f"committer test <test@example.invalid> {1_700_000_000 + k} +0000"]
        lines += ["data <<.", f"Change {k}", "."]
        lines += [f"{'merge' if i else 'from'} :{parent + 1}" for i, parent in enumerate(own)]
        lines += ["M 644 inline number", "data <<.", str(k), ".", f"get-mark :{k + 1}"]
    hashes = git(folder, "fast-import", "--quiet", stdin="\n".join([*lines, ""])).split()
    git(folder, "reset", "-q", "--hard")
    return hashes


def git_bisect(folder, good, bad, *command):
    """The commits that ``git bisect run`` is left with, and how many tests it ran."""
    git(folder, "bisect", "start", bad, good)
    with contextlib.suppress(subprocess.CalledProcessError):  # as when skips hide the culprit
        git(folder, "bisect", "run", *command)
    log = git(folder, "bisect", "log")
    git(folder, "bisect", "reset")
    suspects = re.findall(r"^# (?:possible )?first bad commit: \[(\w+)\]", log, re.MULTILINE)
    return set(suspects), len(re.findall("^git bisect (?:good|bad|skip)", log, re.MULTILINE))
