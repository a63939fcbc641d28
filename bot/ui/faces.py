"""The six faces of a die, as pictures for the application's emojis."""

import io
from functools import cache

from bot.story.palette import DIE_PIPS

SIDE = 128
# It is drawn this much larger and then shrunk, since Pillow does not smooth edges.
FINE = 4


def name(face: int) -> str:
    """A phone's notification shows this in place of the picture."""
    return f"die{face}"


@cache
def picture(face: int) -> bytes:
    """Ivory with a dark rim, so that it shows on a light theme and a dark one."""
    # Pillow takes a few megabytes, which a bot that has its emojis already can keep.
    from PIL import Image, ImageDraw

    side = SIDE * FINE
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, side - 1, side - 1), side // 5, "#f7f1e1", "#35312b", side // 24)
    for pip in DIE_PIPS[face - 1]:
        x, y, radius = side * (0.26 + 0.24 * (pip % 3)), side * (0.26 + 0.24 * (pip // 3)), side * 0.1
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), "#1d1a16")
    out = io.BytesIO()
    image.reduce(FINE).save(out, "PNG")
    return out.getvalue()
