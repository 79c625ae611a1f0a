"""The command line: parsing and printing."""

import os

__all__ = ["main"]

INTERRUPTED = 130  # the exit status after Ctrl-C


def main() -> None:
    """Load the commands and run one. Ctrl-C ends the process quietly, even during the loading."""
    try:
        from minimax.cli import app

        app.main()
    except (KeyboardInterrupt, Exception) as error:
        if not is_from_ctrl_c(error):
            raise
        os._exit(INTERRUPTED)


def is_from_ctrl_c(error: BaseException) -> bool:
    """Whether an error comes from Ctrl-C.

    During an import, the interrupt may be wrapped in another.
    """
    return any(
        isinstance(each, KeyboardInterrupt) for each in (error, error.__cause__, error.__context__)
    )
