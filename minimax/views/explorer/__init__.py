"""The data for the HTML explorer.

The page holds each state once, and its script unfolds them into the tree of play. The script adds
up amounts and, off the plan, looks answers up in a table. It solves nothing, and all its words come
from here.

- ``places`` gives the states and the ways between them;
- ``prompts`` says what to do in each, and has the page's other words;
- ``worths`` lists the other moves, and ``detours`` holds what it takes to leave the plan.
"""

from minimax.views.explorer.places import explorer_data

__all__ = ["explorer_data"]
