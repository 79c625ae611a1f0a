"""Results go to standard output; progress and messages go to standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minimax import notices
from minimax.errors import MinimaxError
from minimax.words.lines import visible

QUIET_SECONDS = 0.5  # quicker work shows no progress, and never loads Rich


def say(text: str = "", end: str = "\n") -> None:
    try:
        print(_printable(text), end=end, flush=True)
    except BrokenPipeError:
        raise  # a reader such as head has had enough, which needs no message
    except OSError as error:
        raise MinimaxError(f"Can't write to standard output: {error.strerror}.") from error


def tell(text: str) -> None:
    """Print to standard error. While the spinner turns, Rich puts each line above it."""
    with suppress(OSError):  # failing to print a message must not stop the work
        print(_printable(text) + "\n", end="", file=sys.stderr, flush=True)


def say_rows(rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    for name, text in rows:
        say(f"  {name:{width}}  {text}")


def _printable(text: str) -> str:
    """Escape control characters, so that a label can't send commands to the terminal."""
    return "\n".join(map(visible, text.split("\n")))


class _Spinner(notices.Listener):
    def __init__(self) -> None:
        self._text = "working"

    def progress(self, text: str) -> None:
        self._text = text

    def notice(self, text: str) -> None:
        tell(text)

    def spin_until(self, done: threading.Event) -> None:
        if done.wait(QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True, soft_wrap=True).status(Text(self._text)) as status:
            while not done.wait(0.1):
                status.update(Text(self._text))


@contextmanager
def working() -> Iterator[None]:
    """Show the progress of long work on a terminal, and its notices at once."""
    spinner, done = _Spinner(), threading.Event()
    thread = threading.Thread(target=spinner.spin_until, args=[done], daemon=True)
    if sys.stderr.isatty():
        thread.start()
    try:
        with notices.listening(spinner):
            yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
