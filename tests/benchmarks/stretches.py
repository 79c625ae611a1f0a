"""How many tests ``minimax run`` and ``git bisect run`` make where stretches exit with 125."""

import tempfile

import games
from tests.benchmarks.measuring import print_header, print_row
from tests.support.bisecting import git_bisect, make_history, search, verdicts

N = 1000
STRETCHES = [
    [(400, 600)],
    [(490, 510)],
    [(450, 750)],
    [(100, 900)],
    [(1, 550)],
    [(480, 999)],
    [(200, 300), (700, 800)],
    [(200, 400), (480, 520), (600, 800)],
    [(k - 15, k + 15) for k in range(125, N, 125)],
]


def culprits_outside(stretches):
    """In a stretch or just after it, both must test it all."""
    return [k for k in range(25, N, 25) if not any(a <= k <= b + 1 for a, b in stretches)]


def counts(folder, hashes, stretches, culprit):
    """Our tests and git's, on a line of commits whose first is good and whose last is bad."""
    broken = {k for first, last in stretches for k in range(first, last + 1)}
    bisection, tested = search(games.bisect(len(hashes) - 1), verdicts(culprit, broken))
    skips = "".join(f"[ $k -ge {a} -a $k -le {b} ] && exit 125; " for a, b in stretches)
    test = f"read k < number; {skips}[ $k -lt {culprit} ]"
    suspects, by_git = git_bisect(folder, hashes[0], hashes[-1], "sh", "-c", test)
    assert suspects == set(hashes[bisection.run.state.lo : bisection.run.state.hi + 1])
    return len(tested), by_git


def line_of(folder, n):
    return make_history(folder, [[], *([k] for k in range(n))])


def report():
    print_header(f"broken, of {N:,}", "culprits", "mean tests", "git's", "ratio", "worst ratio")
    with tempfile.TemporaryDirectory() as folder:
        hashes = line_of(folder, N)
        for stretches in STRETCHES:
            pairs = [counts(folder, hashes, stretches, k) for k in culprits_outside(stretches)]
            ours, gits = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
            figures = ours, gits, ours / gits, max(a / b for a, b in pairs)
            name = ", ".join(f"{a}–{b}" for a, b in stretches)
            print_row(name, len(pairs), *(f"{figure:.2f}" for figure in figures))
