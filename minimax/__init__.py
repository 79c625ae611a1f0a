"""Exact optimal strategies for searches, and for games of your own.

>>> import games, minimax
>>> minimax.solve(games.guess(n=10)).value
16
"""

__version__ = "1.3.0"

# Python runs this file before the command can handle Ctrl-C, so it imports nothing, not even
# `typing`. Type checkers take any constant of this name to be true.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from minimax._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        import importlib.util

        # The library's own `from minimax import clock` comes here too, while it is half loaded.
        is_lowercase_word = name.isalpha() and name.islower()
        if is_lowercase_word and importlib.util.find_spec(f"{__name__}.{name}"):
            return importlib.import_module(f"{__name__}.{name}")
        public = importlib.import_module(f"{__name__}._public")
        globals().update({each: getattr(public, each) for each in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})


del TYPE_CHECKING
