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
    """Python and compiled modules wrap an interrupt during an import in an error of their own."""
    return any(
        isinstance(each, KeyboardInterrupt) for each in (error, error.__cause__, error.__context__)
    )
