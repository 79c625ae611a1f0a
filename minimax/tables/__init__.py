"""Read tables from files: bytes → rows of text → a header and columns → costs or answers."""

from minimax.tables.answers import read_answers
from minimax.tables.table import read_table

__all__ = ["read_answers", "read_table"]
