"""The arguments and options that several commands share."""

from typing import Annotated

import typer

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="A name from 'minimax list', or file.py:function.")
]
Parameters = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[NAME=VALUE]...", help="Such as n=10, costs=3,1,4 or costs=builds.csv."
    ),
]
Method = Annotated[str, typer.Option(help="The method to solve with; --explain shows them.")]
TimeLimit = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="Then settle for the best found, with bounds."),
]
MaxStates = Annotated[
    int | None, typer.Option(help="How many states may be held; by default, as memory allows.")
]
Shortest = Annotated[
    bool, typer.Option("--shortest", help="Of equally good moves, take the quickest to finish.")
]
Exact = Annotated[
    bool, typer.Option("--exact/--no-exact", help="Work in exact numbers, or in quicker floats.")
]
Randomized = Annotated[
    bool, typer.Option("--randomized", help="The secret is fixed first, and both sides roll dice.")
]
Encoding = Annotated[
    str | None, typer.Option(metavar="E", help="Of the files read, if it is detected wrongly.")
]
Font = Annotated[str | None, typer.Option(metavar="F", help="A font family's name.")]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="In place of a picture's own.")]
Caption = Annotated[
    str | None, typer.Option(metavar="TEXT", help="In place of the lines below the title.")
]
NoCaption = Annotated[bool, typer.Option("--no-caption", help="Leave those lines out.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
