"""Words that several games share."""

from collections.abc import Sequence

MOST_LISTED = 12


def listing(items: Sequence[object]) -> str:
    """The items with spaces between, or of many the outermost."""
    shown = [*items[:4], "…", *items[-4:]] if items[MOST_LISTED:] else items
    return " ".join(map(str, shown))
