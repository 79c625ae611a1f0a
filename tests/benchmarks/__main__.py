"""python -m tests.benchmarks [SECTION ...] [--plot FILE]

Prints Markdown tables. Every time is also given as a ratio to one measured in the same run.
"""

import argparse
import platform
from pathlib import Path

from tests.benchmarks import own_rules, scaling, stretches, targets, views
from tests.benchmarks.baselines import triple_loop
from tests.benchmarks.measuring import best_of

SECTIONS = ("targets", "own", "families", "scaling", "views", "stretches", "noisy")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sections", nargs="*", help="by default all but noisy, the slowest")
    parser.add_argument("--plot", type=Path, default=Path("scaling.svg"))
    arguments = parser.parse_args()
    sections = arguments.sections or SECTIONS[:-1]
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    targets.warm_up()  # so that nothing is compiled on the clock
    unit = best_of(6, lambda: triple_loop(500))
    print(f"Python {platform.python_version()} on {platform.machine()}. T = {unit:.2f} s")
    for section in sections:
        print(f"\n## {section}\n", flush=True)
        if section == "scaling":
            scaling.report(arguments.plot)
        elif section == "own":
            own_rules.report()
        elif section == "views":
            views.report(unit)
        elif section == "stretches":
            stretches.report()
        else:
            getattr(targets, f"report_{section}")(unit)


if __name__ == "__main__":
    main()
