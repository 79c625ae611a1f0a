import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import as_a_new_process

EXAMPLES = Path(__file__).parents[1] / "examples"
PRINTS = {
    "balloons.py": "167",
    "blackjack.py": "['hit', 'hit', 'stand', 'stand', 'stand', 'hit']",
    "blotto.py": "4/9",
    "leduc.py": "-0.085606424",
    "liars_dice.py": "1/16",
    "monty_hall.py": "2/3 switch",
    "hexapawn.py": "-1",
    "payoff_tree.py": "3 5",
    "pig_boundary.py": "Wrote pig-boundary.svg",
    "wythoff.py": "[(1, 2), (3, 5), (4, 7), (6, 10), (8, 13)]",
    "chopsticks.py": "0",
    "gambler.py": "64/589",
    "coin_change.py": "3",
    "decision_process.py": "289.360062",
    "domineering.py": "[1, 1, 1, -1, 1]",
    "dots_and_boxes.py": "[0, 2]",
    "keep_or_roll.py": "7/2 17/4 14/3",
    "nim.py": "2 (3, 'take 2')",
    "tic_tac_toe.py": "0 2",
    "twelve_coins.py": "3 ???? | ????",
    "flaky_test.py": "4",
    "lighter_part.py": "18",
    "noisy_answers.py": "112/125",
    "one_lie.py": "[3, 5, 6, 7]",
    "remove_boxes.py": "23",
    "slimes.py": "190",
    "split_a_heap.py": "[0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]",
    "strange_printer.py": "2 2",
    "take_an_end.py": "222",
    "ballmer.py": "5.8039 guesses, so you win $0.1961",
    "custom_costs.py": "by width: value 17, open with 5, by memo",
    "dask_sweep.py": "300 games; with no fee, n = 1000 costs 6753",
    "matrix_chain.py": "15125 ((A1 (A2 A3)) ((A4 A5) A6))",
    "merge_neighbours.py": "29 39",
    "new_split_rule.py": "27 coins take 3 weighings",
    "restyled_diagram.py": "optimal: 122\nmidpoints: 180",
    "why_midpoints_lose.py": "400 against 503",
}


SLOW = {"ballmer.py", "dask_sweep.py", "pig_boundary.py"}


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(path.name, marks=[pytest.mark.heavy] * (path.name in SLOW))
        for path in sorted(EXAMPLES.glob("*.py"))
    ],
)
def test_example(tmp_path, capsys, name):
    if "dask" in name:  # its workers import the main module
        pytest.importorskip("distributed")
        printed = subprocess.check_output(
            [sys.executable, EXAMPLES / name], cwd=tmp_path, text=True
        )
    else:
        with as_a_new_process(tmp_path, [name]):
            runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        printed = capsys.readouterr().out
    assert PRINTS[name] in printed


def test_the_plug_in_installs(cli, tmp_path):
    options = [
        "--quiet",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--target",
        tmp_path / "site",
    ]
    subprocess.check_call([sys.executable, "-m", "pip", "install", *options, EXAMPLES / "plugin"])
    env = {"PYTHONPATH": str(tmp_path / "site")}
    assert "lowest price" in cli("list", env=env).stdout
    assert "value       4 " in cli("solve auction n=3 fee=2", env=env).stdout
