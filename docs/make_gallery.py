"""Draw the manual's diagrams and write its gallery: python docs/make_gallery.py [FOLDER]"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

GALLERY = [
    ("guess", "The guessing game", "guess n=10", "A wrong guess k costs k."),
    (
        "guess-100",
        "A tree too big to read",
        "guess n=100 --compact",
        "It is cut at a depth that fits. `--compact` folds correct guesses into their boxes.",
    ),
    (
        "bisect",
        "Bisecting with cached builds",
        "bisect costs=60,60,1,60,60,1,60,60",
        "Builds 3 and 6 are cached. Midpoints would pay 180.",
    ),
    (
        "untestable",
        "Builds that can't be tested",
        "bisect n=8 untestable=3,4",
        "The result may be a range.",
    ),
    (
        "prior",
        "A known prior",
        "bisect prior=1,1,1,2,5,10",
        "Later builds are likelier to be the culprit.",
    ),
    (
        "eggs",
        "Dropping eggs",
        "eggs floors=10 eggs=2",
        "With one egg left, floors must be tried one by one.",
    ),
    (
        "parallel",
        "Several tests at once",
        "parallel n=9 workers=3 round_cost=10 probe_cost=1",
        "A round costs 10, and each test in it 1 more.",
    ),
    (
        "travel",
        "Searching on foot",
        "travel n=8 costs=2",
        "A test also costs the way from the one before.",
    ),
    (
        "ends",
        "Taking from either end",
        "ends values=1,5,233,7",
        "The value is the first player's margin.",
    ),
    (
        "stones",
        "Two players take stones",
        "stones values=1,5,233,7",
        "The first player's strategy must meet every reply.",
    ),
    ("kayles", "Kayles", "kayles n=5", "Whoever knocks down the last pin wins."),
    ("race", "A race of two searches", "race n=4", "Chance picks each answer."),
    (
        "pig",
        "Pig",
        "pig goal=4 sides=2 --view graph",
        "A die of two faces, so that the whole game fits. A 1 can bring play back to where it was.",
    ),
    (
        "mastermind",
        "Mastermind",
        "mastermind pegs=2 colours=3",
        "An answer is how many pegs are right, and how many more have a right colour.",
    ),
    ("peak", "Finding a peak", "peak n=7", "Each look is compared with the highest so far."),
    (
        "profile",
        "The profile",
        "guess n=10000 --view profile",
        "Ten thousand positions on one page. Nearly every secret costs nearly the worst case.",
    ),
    (
        "profile-eggs",
        "The profile of two eggs",
        "eggs floors=100 --view profile",
        "The first egg takes ever shorter strides, so that every run ends at the same depth.",
    ),
    ("table", "The table", "guess n=12 --view table", "The recurrence, as a textbook fills it in."),
    (
        "heat-map",
        "A table too big for numbers",
        "guess n=200 --view table",
        "In a long interval, the best guess lies far above the middle.",
    ),
    (
        "options",
        "Why the move is best",
        "guess n=100 --view options",
        "The worth dips where the totals of lower and higher cross.",
    ),
    (
        "graph",
        "Equal states merged",
        "ends values=3,1,4,1,5,9,2,6 --view graph",
        "Different replies can leave the same row.",
    ),
    (
        "wythoff",
        "Wythoff's game",
        "examples/wythoff.py:wythoff --view table",
        "The lost states lie on two rays, whose slope is the golden ratio.",
    ),
    (
        "pig-boundary",
        "When to hold in Pig",
        "examples/pig_boundary.py",
        "Hold at about 20, until the goal is near. No score or total is ever 1.",
    ),
    (
        "blackjack",
        "Blackjack",
        "examples/blackjack.py:blackjack --view table --title 'Blackjack: hit or stand'",
        "The dealer's card runs across, with 11 for an ace. A soft hand counts an ace as 11.",
    ),
    (
        "payoff_tree",
        "Minimax and alpha-beta",
        "examples/payoff_tree.py:payoff_tree --view game --cutoffs",
        "Once the second move is seen to give at most 2, its other replies don't matter.",
    ),
    (
        "hexapawn",
        "Hexapawn",
        "examples/hexapawn.py:hexapawn --player 2",
        "The second player wins, and this is how.",
    ),
    ("kuhn", "Kuhn poker", "kuhn", "What to do on seeing what. The lowest card bluffs at times."),
    (
        "kuhn-tree",
        "A tree with information sets",
        "kuhn --view tree",
        "A player can't tell apart the boxes that a dashed line joins.",
    ),
    (
        "goofspiel",
        "Goofspiel",
        "goofspiel cards=3",
        "With three cards, it is best to open by bidding just the prize.",
    ),
    ("sweep", "A sweep", "guess n=1..200", "The value against n."),
    (
        "sweep-eggs",
        "A sweep of two parameters",
        "eggs floors=1..100 eggs=2..5",
        "More eggs soon stop helping.",
    ),
    (
        "ballmer",
        "Where to hide",
        "guess n=100 costs=1 pay_for_hit=true --randomized",
        "The hider's side of Ballmer's interview game.",
    ),
]

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
(folder / "images").mkdir(exist_ok=True)
page = "# Gallery\n\n`python docs/make_gallery.py` writes this page and its pictures.\n"
root = Path(__file__).resolve().parents[1]
for name, heading, words, caption in GALLERY:
    if words.endswith(".py"):  # a script that draws its own picture
        command, started = ["python", words], [root / words]
    else:
        command = ["minimax", "draw", *shlex.split(words), "-o", f"{name}.svg"]
        started = ["-m", *(f"{root}/{w}" if w.startswith("examples/") else w for w in command)]
    subprocess.run([sys.executable, *started], cwd=folder / "images", check=True)
    page += f"\n## {heading}\n\n{caption}\n\n```sh\n{shlex.join(command)}\n```\n"
    page += f"\n![{heading}](images/{name}.svg)\n"
(folder / "gallery.md").write_text(page, "utf-8")

docs = Path(__file__).parent
printer = docs.resolve().parent / "examples" / "printer.csv"
for arguments in (
    ["-m", "minimax", "draw", "guess", "n=100", "-o", "explorer.html"],
    ["-m", "minimax", "draw", "diagnose", f"table={printer}", "-o", "printer.svg"],
    ["-m", "minimax", "prove", "guess", "n=10", "-o", "proof.svg"],
    [str(docs.resolve().parent / "examples" / "why_midpoints_lose.py")],
):
    subprocess.run([sys.executable, *arguments], cwd=folder / "images", check=True)

cookbook = (docs / "how-to" / "cookbook.md").read_text("utf-8")
for words, name in re.findall(r"^(minimax draw .*) -o (.*)$", cookbook, re.MULTILINE):
    command = [*shlex.split(words), "-o", str((folder / "images" / name).resolve())]
    subprocess.run([sys.executable, "-m", *command], cwd=docs.parent, check=True)
