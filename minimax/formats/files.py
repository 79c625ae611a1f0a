"""Files, which are written whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Collection
from pathlib import Path

from minimax.errors import InputError, did_you_mean


def checked_suffix(path: str | os.PathLike[str], known: Collection[str]) -> str:
    """The format to write. This is called before any long work, so it checks the folder too."""
    target = Path(path)
    suffix = target.suffix.lower()
    if suffix not in known:
        problem = f"the unknown suffix {suffix!r}" if suffix else "no suffix to give its format"
        raise InputError(f"{path} has {problem}. {did_you_mean(suffix, known)}")
    if not target.parent.is_dir():
        raise InputError(f"Can't write {path}: there is no folder {target.parent}.")
    return suffix


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
