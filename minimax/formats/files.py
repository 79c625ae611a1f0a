"""Writing files atomically, and never over a read-only file, a folder or a device."""

import os
import shutil
import stat
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from minimax.errors import InputError, did_you_mean, quoted

Drawn = TypeVar("Drawn")

IMAGES = (".svg", ".png", ".pdf")


def as_images(write: Callable[[str, Drawn], bytes]) -> dict[str, Callable[[Drawn], bytes]]:
    """A writer for each suffix of an image, from one that takes the format first."""
    return {suffix: partial(write, suffix[1:]) for suffix in IMAGES}


def checked_suffix(path: str | os.PathLike[str], known: Collection[str]) -> str:
    """The suffix that gives the format.

    This runs before any long work, so it checks the path too.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        problem = (
            f"the unknown suffix {quoted(suffix)}" if suffix else "no suffix to give its format"
        )
        raise InputError(f"{path} has {problem}. {did_you_mean(suffix, known)}")
    with _naming(path):
        _target(path)
    return suffix


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    with _naming(path):
        target = _target(path)
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _target(path: str | os.PathLike[str]) -> Path:
    """The file to replace.

    A rename ignores the old file's type and permissions, so check them here.
    """
    target = Path(os.path.realpath(path))  # write through a link, not over it
    with suppress(FileNotFoundError):
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):
            raise OSError("it is a folder, a pipe or a device. Give a plain file")
        if not (mode & 0o222 and os.access(path, os.W_OK)):  # root has access to everything
            raise OSError("it is read-only")
    if not target.parent.is_dir():
        raise OSError(f"there is no folder {target.parent}")
    if not os.access(target.parent, os.W_OK):
        raise OSError("its folder is read-only")
    return target


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Can't write {path}: {cause}.") from error
