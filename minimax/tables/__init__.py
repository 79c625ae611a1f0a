"""Cost tables from files: bytes → rows of text → a header and columns → numbers."""

from minimax.tables.table import read_table

__all__ = ["read_table"]
