from collections.abc import Iterator
from typing import BinaryIO, Literal

from bot.transfer.book import Book
from bot.transfer.exports import archive, lonelog, markdown

Format = Literal["markdown", "html", "lonelog", "json", "vault"]
# Those that are one text file. A vault is a zip.
SUFFIXES: dict[Format, str] = {"markdown": ".md", "html": ".html", "lonelog": ".lonelog.md", "json": ".json"}


def write(book: Book, format: Format) -> Iterator[str]:
    if format == "html":
        # Only workers need Jinja, so the bot's own process never loads it.
        from bot.transfer.exports import html

        return html.write(book)
    return {"markdown": markdown.write, "lonelog": lonelog.write, "json": archive.write}[format](book)


def save(book: Book, format: Format, out: BinaryIO) -> None:
    if format == "vault":
        from bot.transfer.exports import vault

        vault.write(book, out)
    else:
        out.writelines(part.encode() for part in write(book, format))
