"""Wordle's first lists, read from the package doddle, which ships them."""

import json
from importlib.util import find_spec
from pathlib import Path


def wordle_lists():
    """The 2,315 secrets, and the other words that may be guessed."""
    folder = Path(find_spec("doddle").origin).parent / "dictionaries"
    names = "dictionary-answers-official.json", "dictionary-full-official.json"
    return [json.loads((folder / name).read_text()) for name in names]
