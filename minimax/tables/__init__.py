"""Read tables of costs, of answers and of gains from files.

Each step hands the next a plainer thing:

- ``files`` and ``frame`` give a `Sheet`, which is rows of text, whatever the format;
- ``cost_layout`` and ``answer_layout`` find the `Grid` in it: the header, rows and columns;
- ``amounts`` reads cells as numbers, and ``meanings`` reads them as answers;
- ``table`` and ``answers`` join these steps, for `read_table` and `read_answers`;
- ``matrix_layout``, ``gains`` and ``matrix`` are the same steps for `read_matrix`.
"""

from minimax.tables.answers import read_answers
from minimax.tables.matrix import read_matrix
from minimax.tables.table import read_table

__all__ = ["read_answers", "read_matrix", "read_table"]
