import re

from engine.dice.read import FACES


def undressed(text):
    """Emoji dice and command mentions as the characters and the names that they stand for."""
    text = re.sub(r"<:die(\d):\d+>", lambda found: FACES[int(found[1]) - 1], text)
    return re.sub(r"<(/[a-z ]+):\d+>", r"`\1`", text)
