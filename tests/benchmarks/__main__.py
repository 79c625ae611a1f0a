"""python -m tests.benchmarks [SECTION ...] [--plot FILE] [--games NAME ...] [--repeat N] [--tiny]

Prints Markdown tables. Every time is also given as a ratio to one measured in the same run.
"""

import argparse
import platform
from pathlib import Path

from tests.benchmarks import (
    against_recurrences,
    any_secret,
    cycles,
    mixed,
    own_rules,
    proofs,
    scaling,
    stretches,
    strong_peers,
    targets,
    views,
)
from tests.benchmarks.baselines import triple_loop
from tests.benchmarks.first_drafts import DRAFTS
from tests.benchmarks.measuring import best_of

DRAFT_SECTIONS = ("drafts", "boards", "small")
SECTIONS = (
    *DRAFT_SECTIONS,
    "cycles",
    "strong",
    "mixed",
    "secrets",
    "proofs",
    "targets",
    "own",
    "families",
    "scaling",
    "views",
    "stretches",
    "noisy",
)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sections", nargs="*", help="by default all but noisy, the slowest")
    parser.add_argument("--plot", type=Path, default=Path("scaling.svg"))
    drafts = parser.add_argument_group("for drafts, boards and small")
    drafts.add_argument("--games", nargs="+", choices=DRAFTS, metavar="NAME", help="%(choices)s")
    drafts.add_argument("--repeat", type=int, default=1, metavar="N", help="take the best of N")
    drafts.add_argument("--tiny", action="store_true", help="only check that they run")
    arguments = parser.parse_args()
    sections = arguments.sections or (["drafts"] if arguments.games else SECTIONS[:-1])
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    print(f"Python {platform.python_version()} on {platform.machine()}.")
    if set(sections) - set(DRAFT_SECTIONS):  # those bring their own yardsticks
        targets.warm_up()  # so that nothing is compiled on the clock
        unit = best_of(6, lambda: triple_loop(500))
        print(f"T = {unit:.2f} s")
    for section in sections:
        print(f"\n## {section}\n", flush=True)
        if section == "drafts":
            names = arguments.games or DRAFTS
            against_recurrences.report_drafts(names, arguments.repeat, arguments.tiny)
        elif section == "boards":
            against_recurrences.report_boards(arguments.repeat, arguments.tiny)
        elif section == "small":
            against_recurrences.report_small(arguments.repeat, arguments.tiny)
        elif section == "scaling":
            scaling.report(arguments.plot)
        elif section == "own":
            own_rules.report()
        elif section == "cycles":
            cycles.report(unit)
        elif section == "strong":
            strong_peers.report(unit)
        elif section == "mixed":
            mixed.report(unit)
        elif section == "secrets":
            any_secret.report(unit)
        elif section == "proofs":
            proofs.report(unit)
        elif section == "views":
            views.report(unit)
        elif section == "stretches":
            stretches.report()
        else:
            getattr(targets, f"report_{section}")(unit)


if __name__ == "__main__":
    main()
