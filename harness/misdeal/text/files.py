"""Reading text as people save it, and writing files that are never seen half-written."""

import contextlib
import fcntl
import gzip
import io
import os
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from misdeal.errors import MisdealError

STDIN = "-"
MOST_BYTES = 64 * 2**20

_GZIP = b"\x1f\x8b"
_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# With a free choice of code pages, a history in euros is taken for Baltic.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", *_WIDE, "cp1252")


@contextlib.contextmanager
def open_text(path: Path | str, sample: int = 2**18) -> Iterator[TextIO]:
    """A file, or standard input for `-`, with every line end as a newline. It may be compressed with gzip.

    Its encoding is told from the first `sample` bytes, so that a file of any size can be streamed.
    """
    # It is slow to import, and many a run reads no file of the user's.
    import chardet

    try:
        with contextlib.ExitStack() as opened:
            source: Any = sys.stdin.buffer if sys.stdin else io.BytesIO()
            file = io.BufferedReader(source) if str(path) == STDIN else opened.enter_context(open(path, "rb"))
            unpacked: Any = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
            data = io.BufferedReader(unpacked, sample + 1)
            guess = chardet.detect(
                data.peek(), max_bytes=sample, include_encodings=_ENCODINGS, compat_names=False
            )
            # What starts as ASCII may go on as UTF-8. A stray byte is kept, so that two names stay apart.
            encoding = "utf-8" if guess["encoding"] in ("ascii", None) else guess["encoding"]
            yield io.TextIOWrapper(data, encoding, "surrogateescape")
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise MisdealError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def read_text(path: Path | str) -> str:
    with open_text(path, sample=2**22) as file:
        # In parts, or room for the most would be set aside for every small file.
        text = "".join(islice(iter(lambda: file.read(2**16), ""), MOST_BYTES // 2**16 + 1))
    if len(text) > MOST_BYTES:
        raise MisdealError(f"{path} is larger than the limit of {MOST_BYTES // 2**20} MiB")
    return text


def write_text(path: Path, text: str | Iterable[str]) -> None:
    """Replace `path` in one step, so that a kill at any moment leaves the old file or the new."""
    parts = (part.encode("utf-8", "backslashreplace") for part in ([text] if isinstance(text, str) else text))
    try:
        if path.exists() and not path.is_file():
            # A pipe or device, such as /dev/stdout, must be written to rather than replaced.
            path.write_bytes(b"".join(parts))
            return
        real = path.resolve()
        real.parent.mkdir(parents=True, exist_ok=True)
        partial = real.parent / f".{real.name}.{secrets.token_hex(4)}.partial"
        try:
            with open(partial, "wb") as file:
                with contextlib.suppress(FileNotFoundError):
                    shutil.copymode(real, partial)
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            os.replace(partial, real)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise MisdealError(f"cannot write {path}: {error.strerror}") from None


def stamp_of(path: Path) -> tuple[int, int] | None:
    """A value that changes when the file is written. None if there is no such file."""
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.exists() else None


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other processes from changing `path`. The lock is on its folder, so it leaves no file behind."""
    folder = path.resolve().parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise MisdealError(f"cannot write {path}: {error.strerror}") from None
    try:
        # Some network file systems have no locks.
        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def check_writable(path: Path, *, folder: bool = False) -> None:
    """Fail before a long run, rather than after it, if `path` cannot be written."""
    if path.exists() and path.is_dir() != folder:
        raise MisdealError(f"cannot write {path}: it is {'not ' if folder else ''}a folder")
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if (nearest != path and not nearest.is_dir()) or not os.access(nearest, os.W_OK):
        raise MisdealError(f"cannot write {path}: {nearest} is not a writable folder")
