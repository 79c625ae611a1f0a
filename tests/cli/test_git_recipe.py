"""examples/git_bisect.sh, beside ``git bisect run``."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks import stretches
from tests.support.bisecting import git, git_bisect, make_history

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")

SCRIPT = Path(__file__).parents[2] / "examples" / "git_bisect.sh"
# 1, 2, 6 and 7 are the main line. 6 merges the branch 3, 4, 5.
MERGE = [[], [0], [1], [1], [3], [4], [2, 5], [6]]


class Repository:
    def __init__(self, root, parents):
        self.folder, self.test, self.log = root / "a repo", root / "a test", root / "tested"
        self.folder.mkdir()
        self.parents, self.hashes = parents, make_history(self.folder, parents)
        self.log.touch()

    def break_at(self, culprit, broken=()):
        bad = {culprit}
        for k, own in enumerate(self.parents):
            bad |= {k} if bad & set(own) else set()
        statuses = dict.fromkeys(bad, 1) | dict.fromkeys(broken, 125)
        cases = "".join(f"{k}) exit {status};; " for k, status in statuses.items())
        log = f"read k < number; echo $k >> '{self.log}'"
        self.test.write_text(f"#!/bin/sh\n{log}; case $k in {cases}esac\n")
        self.test.chmod(0o755)

    def recipe(self, good, bad, *options, cached=os.devnull, folder="."):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        ends = (self.hashes[end] if isinstance(end, int) else end for end in (good, bad))
        command = [
            "sh",
            SCRIPT,
            *ends,
            cached,
            self.test if folder != "." else "../a test",
            *options,
        ]
        env = os.environ | {"PATH": path}
        return subprocess.run(
            command, cwd=self.folder / folder, env=env, capture_output=True, text=True
        )

    def tested(self):
        return list(map(int, self.log.read_text().split()))


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path, MERGE)


def tangled(rng, count):
    """Parents for a history with nested, crossing and octopus merges."""
    parents, tips = [[]], [0]
    while len(parents) < count or len(tips) > 1:
        may_grow = len(parents) < count
        own = rng.sample(tips, min(len(tips), rng.choice([1, 1, 1, 2, 3]) if may_grow else 2))
        tips = [tip for tip in tips if tip not in own or (may_grow and rng.random() < 0.35)]
        tips.append(len(parents))
        parents.append(own)
    return parents


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.heavy) for seed in range(1, 8))]
)
def test_git_names_the_same_commits(tmp_path, seed):
    rng = random.Random(seed)
    repository = Repository(tmp_path, tangled(rng, 40))
    hashes, last = repository.hashes, len(repository.hashes) - 1
    culprit = rng.randrange(1, last)
    broken = rng.sample(range(1, last), 12 * (seed % 2))
    repository.break_at(culprit, broken)
    named = {line for line in repository.recipe(0, "main").stdout.split() if line in hashes}
    by_git, _ = git_bisect(repository.folder, hashes[0], "main", repository.test)
    assert hashes[culprit] in named & by_git
    # Where skips hide the culprit, the two may have stopped at different bad commits.
    assert named == by_git or len(by_git) > 1
    assert len(named - {hashes[k] for k in broken}) == 1


@pytest.mark.heavy
def test_twice_and_the_checkout_is_left_alone(repository):
    def checkout():
        words = "status --short --branch --ignored", "worktree list", "reflog", "diff", "show-ref"
        return [git(repository.folder, *command.split()) for command in words]

    (repository.folder / "number").write_text("unsaved work")
    cached = repository.folder / "cached.txt"
    cached.write_text(f"{repository.hashes[3]}\r\n")
    before = checkout()
    repository.break_at(4)
    for _ in range(2):
        result = repository.recipe(0, "HEAD", cached="cached.txt")
        assert result.stdout == f"The first bad commit is {repository.hashes[4]} Change 4\n"
        assert len(repository.tested()) == len(set(repository.tested()))
        assert checkout() == before
        cached.write_text(repository.hashes[5])
    repository.break_at(6)
    assert repository.recipe(0, "HEAD").stdout.endswith("Change 6\n")


def test_a_good_commit_on_another_branch(repository):
    repository.break_at(4)
    assert repository.recipe(2, 5).stdout.endswith("Change 4\n")
    assert repository.tested()[0] == 1
    repository.break_at(1)
    refused = repository.recipe(2, 5)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "merge base is not good" in refused.stderr


@pytest.mark.parametrize(
    ("good", "bad", "culprit", "cause"),
    [
        (2, 0, 1, "reversed"),
        ("v9", 2, 1, "v9 is not a commit"),
        (0, 2, 0, "No test passed, not even at GOOD"),
        (0, 2, 7, "No test failed, not even at BAD"),
    ],
)
def test_wrong_ends_blame_nobody(repository, good, bad, culprit, cause):
    repository.break_at(culprit)
    result = repository.recipe(good, bad)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_test_that_only_skips_blames_nobody(repository):
    repository.break_at(1, broken=range(8))
    result = repository.recipe(0, 2)
    assert (result.returncode, "Every test was a skip" in result.stderr) == (2, True)


def test_each_folder_has_its_own_verdicts_and_hashes_may_be_short(repository):
    repository.test.write_text("#!/bin/sh\n[ $(cat ../number) -lt ${PWD##*/} ]\n")
    repository.test.chmod(0o755)
    (cached := repository.folder / "cached").write_text(repository.hashes[2][:9])
    for culprit in "2", "7":
        (repository.folder / culprit).mkdir()
        result = repository.recipe(0, 7, cached=cached, folder=culprit)
        assert result.stdout.endswith(f"Change {culprit}\n")
    assert "10s left to pay" in result.stderr


def test_a_checkout_that_fails_is_no_verdict(repository):
    repository.break_at(7)
    with repository.test.open("a") as test:
        test.write('touch "$(git rev-parse --git-dir)/index.lock"\n')
    result = repository.recipe(0, 7, "--on-crash", "bad")
    assert (result.returncode != 0, result.stdout) == (True, "")
    (journal,) = repository.folder.glob(".git/minimax-bisect/*/*")
    assert '"bad"' not in journal.read_text()


@pytest.mark.heavy
def test_stretches_take_at_most_half_as_many_tests_again_as_git(tmp_path):
    hashes = stretches.line_of(tmp_path, stretches.N)
    for broken in stretches.STRETCHES:
        culprits = stretches.culprits_outside(broken)[::10]
        pairs = [stretches.counts(tmp_path, hashes, broken, culprit) for culprit in culprits]
        ours, gits = map(sum, zip(*pairs, strict=True))
        assert ours <= 1.5 * gits
