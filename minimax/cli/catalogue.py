"""``minimax list``: the games, from their signatures and docstrings."""

import inspect
import re
import textwrap

from minimax.api import registry
from minimax.cli.terminal import say, say_rows
from minimax.errors import MinimaxError
from minimax.model.signatures import signature_of


def list_games() -> None:
    rows = []
    for name in registry.registered():
        try:
            rows.append((name, _documentation(registry.find(name)).partition("\n")[0]))
        except MinimaxError:
            rows.append((name, f"(can't be loaded; 'minimax list {name}' says why)"))
    say("Games:")
    say_rows(rows or [("", "none are installed")])
    say("\n'minimax list GAME' shows a game's parameters. Your own game is file.py:function.")


def describe_game(name: str) -> None:
    factory = registry.find(name)
    text = _documentation(factory)
    introduction = re.split(r"^\w.*\n-{3,}$", text, flags=re.MULTILINE)[0].strip()
    say(f"{name}: {introduction}\n" if introduction else f"{name}\n")
    rows = []
    for parameter in signature_of(factory).parameters.values():
        described = re.search(rf"^{parameter.name}(?: ?:.*)?\n((?: +.*\n?)+)", text, re.MULTILINE)
        help_text = " ".join(described[1].split()) if described else ""
        default = parameter.default
        if default is parameter.empty:
            help_text = f"{help_text} (required)".strip()
        is_shown = default is not parameter.empty and default is not None and str(default) != "()"
        heading = f"{parameter.name}={default}" if is_shown else parameter.name
        for index, line in enumerate(textwrap.wrap(help_text, 72) or [""]):
            rows.append(("" if index else heading, line))
    say_rows(rows or [("", "no parameters")])


def _documentation(factory: registry.Factory) -> str:
    return inspect.getdoc(factory) or ""
