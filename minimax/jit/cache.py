"""A checksum for numba's cache, since numba fails on a damaged file or runs whatever it holds."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def verified(folder: Path, name: str) -> Iterator[None]:
    """Delete a function's cache files if their checksum is wrong, so that the block rebuilds them.

    The checksum is brought up to date when the ``with`` block ends.
    """
    seal, pattern = folder / f"{name}.sha256", f"*.{name}-*.nb[ic]"
    sealed = seal.read_bytes() if seal.exists() else b""
    if _digest(folder, pattern) != sealed:
        for file in folder.glob(pattern):
            file.unlink(missing_ok=True)
    yield
    if (digest := _digest(folder, pattern)) != sealed:
        seal.write_bytes(digest)


def _digest(folder: Path, pattern: str) -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.glob(pattern))))).digest()
