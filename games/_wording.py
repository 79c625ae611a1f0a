"""Words that several games share."""

from collections.abc import Sequence

MOST_LISTED = 12


def listing(items: Sequence[object]) -> str:
    """Join the items with spaces. Of a long list, show only the first four and the last four."""
    shown = [*items[:4], "…", *items[-4:]] if items[MOST_LISTED:] else items
    return " ".join(map(str, shown))
