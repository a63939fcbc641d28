"""A made-up language that puts marks round each entry, and the reading of what the bot says in it."""

import re
from dataclasses import asdict
from functools import cache
from typing import get_args

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot import languages
from engine.base.language import NAME
from engine.hosting.adventures.seeds import seeds_of
from engine.model.adventure import Genre
from engine.rules.oracles import sparks
from tests.wording.catalogue import TEMPLATE

# These are letters with a case, so a sentence whose case has been changed shows it.
OPEN, OPEN_NAME, CLOSE = "Ⓐ", "Ⓝ", "ⓩ"
# Lists are joined with a word that only Babel knows, and in Greek or Bulgarian it can't be taken for the bot's own.
FIRST, SECOND = "el", "bg"
# The second language differs only in how an entry ends.
CLOSE_SECOND = "ⓨ"
_NOT_WORDS = re.compile(
    r"(?s:```.*?```)|`[^`\n]*`|<?https?://[^\s>)]+|<[@#/:t][^>]*>"
    # Dice notation, and the people and places of the test's own server.
    r"|\b\d*d[\d%F]\w*|\b(?:Ann|Bob|Cat|Mod|campfire|Server|Rollnote)\b"
)
_AFTER_WORDS = re.compile(rf"[\w{CLOSE}](?<![.!?:…]{CLOSE})[*_]* [*_]*{OPEN}[a-z]")
_BEFORE_WORDS = re.compile(rf"{OPEN}[^{OPEN}{OPEN_NAME}{CLOSE}]*[a-z]{CLOSE}[*_]* [*_]*[\w{OPEN}{OPEN_NAME}]")


def compile_into(folder):
    """Compiles the template into two languages, which the bot reads as it would any other."""
    with TEMPLATE.open("rb") as file:
        catalogue = read_po(file, locale="en")
    for code, close in ((FIRST, CLOSE), (SECOND, CLOSE_SECOND)):
        for message in (each for each in catalogue if each.id):
            mark = OPEN_NAME if message.context == NAME else OPEN
            marked = [f"{mark}{each}{close}" for each in (message.id if message.pluralizable else [message.id])]
            message.string = tuple(marked) if message.pluralizable else marked[0]
        (folder / code).mkdir()
        with languages.compiled(code, folder).open("wb") as file:
            write_mo(file, catalogue)


@cache
def _drawn_words():
    """Gives the words of the lists that sparks are drawn from. They are a story's material, and not sentences."""
    lists = ("appearances", "looks", "names", "people", "places", "themes", "twists", "verbs")
    return {word for name in lists for row in sparks.entries(name) for word in re.findall("[a-z]+", row.lower())}


@cache
def _seeds():
    """Gives a pattern for any row of an adventure's lists, which are a story's material too."""
    rows = set(_rows_in([asdict(seeds_of(genre)) for genre in get_args(Genre)]))
    pieces = {piece.strip() for row in rows for piece in re.split(r"\{\w+\}", row)} - {""}
    return re.compile("|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in sorted(pieces, key=len, reverse=True)))


def _rows_in(found):
    if isinstance(found, str):
        yield found
    else:
        for each in found.values() if isinstance(found, dict) else found:
            yield from _rows_in(each)


@cache
def without_seeds(text):
    return _seeds().sub("Семя", re.sub(r"\([a-z ]+…\)", "", text.replace("\\", "")))


def faults(text, *, typed=(), has_sparks=False):
    """Lists what is wrong with one piece of text. `typed` are any Latin words that a player gave."""
    found, outside, depth = [], [], 0
    text = text.replace(CLOSE_SECOND, CLOSE)
    if re.search("[ⓐⓝⓏ]", text):
        found.append("an entry's case was changed")
    for letter in _NOT_WORDS.sub(lambda each: re.sub("[A-Za-z]", "x" if OPEN in each[0] else "0", each[0]), text):
        if letter == OPEN and depth:
            found.append("an entry is inside another")
        depth += (letter in (OPEN, OPEN_NAME)) - (letter == CLOSE)
        outside.append(" " if depth else letter)
        if depth < 0:
            break
    if depth:
        found.append("an entry was cut")
    if _AFTER_WORDS.search(text) or _BEFORE_WORDS.search(text):
        found.append("an entry is glued to other words")
    words = set(re.findall("[a-z]{2,}", "".join(outside).lower())) - set(typed)
    if words := words - _drawn_words() if has_sparks else words:
        found.append(f"these words are in no entry: {sorted(words)}")
    return found


def texts(sent):
    """Walks everything that a player could read in one request to Discord."""
    if isinstance(sent, list):
        for each in sent:
            yield from texts(each)
    elif isinstance(sent, dict):
        for key, value in sent.items():
            if key in ("content", "description", "title", "text", "label", "placeholder", "name") and value:
                yield value
            else:
                yield from texts(value)


def small_print(sent):
    """Gives each row of small print in one request."""
    body = sent.get("data") or sent
    footers = [embed["footer"]["text"] for embed in body.get("embeds") or () if "footer" in embed]
    return footers + re.findall("^-# (.*)", body.get("content") or "", re.M)
