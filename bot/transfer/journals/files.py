"""The text files in an upload, in the order to read them."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from bot.transfer.importing import BAD_ZIP
from engine.base import limits
from engine.base.decoding import decoded
from engine.base.refusal import Refusal

_TEXT = (".md", ".markdown", ".txt")
_MIB = limits.PROSE_IMPORT_BYTES // 2**20


def _require_size(size: int) -> None:
    if size > limits.PROSE_IMPORT_BYTES:
        raise Refusal(f"A journal in Markdown can have {_MIB} MiB of text. Import it in parts.")


def _in_order(name: str) -> list[tuple[int, str]]:
    """Chapter 2 comes before Chapter 10, and 02 before 02.1."""
    parts = re.findall(r"[0-9]{1,9}|[^0-9]+", name.casefold())
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in parts]


def _in_zip(path: Path, left_out: list[str]) -> Iterator[tuple[str, str]]:
    try:
        with zipfile.ZipFile(path) as archive:
            if len(archive.infolist()) > limits.PROSE_IMPORT_FILES:
                raise Refusal(f"A zip can hold {limits.PROSE_IMPORT_FILES:,} files at most. Import it in parts.")
            shown = [each for each in archive.infolist() if not re.search(r"(?:^|/)(?:\.|__MACOSX)|/$", each.filename)]
            texts = [each for each in shown if each.filename.lower().endswith(_TEXT)]
            left_out += [
                PurePosixPath(each.filename).name for each in shown if not each.filename.lower().endswith(_TEXT)
            ]
            # A zip never gives more than the size that it declares.
            _require_size(sum(each.file_size for each in texts))
            for each in sorted(texts, key=lambda each: _in_order(each.filename)):
                yield PurePosixPath(each.filename).stem, decoded(archive.read(each))
    except BAD_ZIP as error:
        raise Refusal("That zip file is cut off, damaged or locked. Make it again.") from error


def texts_in(path: Path, filename: str, left_out: list[str]) -> list[tuple[str, str]]:
    """Each one's name and text. It is empty for a JSON export, zipped or not."""
    with path.open("rb") as file:
        start = file.read(200)
    if start.startswith(b"PK"):
        return list(_in_zip(path, left_out))
    if start.startswith((b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refusal("That is a PDF or an office file. Save the journal as Markdown or plain text.")
    if re.match(rb'[^!-~]*\{[^!-~]*"', start):
        return []
    _require_size(path.stat().st_size)
    return [(filename.partition(".")[0], decoded(path.read_bytes()))]
