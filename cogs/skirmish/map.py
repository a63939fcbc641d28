"""The battlefield as a picture."""

import io
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from PIL import Image, ImageDraw, ImageFont, ImageOps

from bot.story import palette
from engine.base import names
from engine.events.journal import AnyEvent
from engine.events.skirmish import Attacked, Bolted, Moved
from engine.model.battle import Battle
from engine.model.board import ROUGH, WALL, WOODS
from engine.rules.skirmish import legal, objectives

CELL = 56
MARGIN = 34
# Sprites are drawn this much larger and then shrunk, since Pillow does not smooth edges.
FINE = 3
POSTER_MS, FRAME_MS, LAST_MS = 20, 600, 10_000

# The most letters of a name.
LABEL = 9
Point = tuple[float, float]
Box = tuple[float, float, float, float]
_EMBLEMS = {
    "flag": ((0.2, 0.08), (0.92, 0.34), (0.34, 0.6), (0.34, 0.92), (0.2, 0.92)),
    "prize": ((0.5, 0.02), (0.92, 0.5), (0.5, 0.98), (0.08, 0.5)),
    "crown": ((0, 0.1), (0.28, 0.45), (0.5, 0), (0.72, 0.45), (1, 0.1), (0.88, 0.85), (0.12, 0.85)),
}


@dataclass(frozen=True, slots=True)
class Scenery:
    """What to draw besides the battle itself."""

    moves: Sequence[Moved] = ()
    attacks: Sequence[Attacked] = ()
    reach: Collection[int] = ()
    acting: Collection[int] = ()
    bolted: Collection[int] = ()

    @classmethod
    def of(cls, battle: Battle, happened: Sequence[AnyEvent]) -> "Scenery":
        """Each model's last move and attack, and where those still to act may go."""
        moves = {event.model: event for event in happened if isinstance(event, Moved)}
        attacks = {event.model: event for event in happened[-30:] if isinstance(event, Attacked)}
        actors = legal.still_to_act(battle)
        reach = {square for model in actors for square in legal.moves(battle, model)}
        bolted = [event.target for event in happened[-30:] if isinstance(event, Bolted)]
        return cls(list(moves.values()), list(attacks.values()), reach, [model.number for model in actors], bolted)


@lru_cache(maxsize=8)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _canvas() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (CELL * FINE, CELL * FINE))
    return image, ImageDraw.Draw(image)


def _at(*shares: float) -> list[float]:
    return [share * CELL * FINE for share in shares]


def _point(x: float, y: float) -> Point:
    return x * CELL * FINE, y * CELL * FINE


@lru_cache(maxsize=8)
def _tile(mark: str, dark: bool) -> Image.Image:
    image, draw = _canvas()
    draw.rectangle(_at(0, 0, 1, 1), palette.GROUND[mark][dark])
    ink = palette.DETAIL.get(mark)
    if mark == WOODS:
        for x, y, size in ((0.3, 0.36, 0.22), (0.7, 0.42, 0.2), (0.46, 0.7, 0.23)):
            draw.ellipse(_at(x - size, y - size, x + size, y + size), ink)
            draw.ellipse(_at(x - size * 0.6, y - size * 0.7, x + size * 0.3, y + size * 0.1), palette.LEAF)
    elif mark == ROUGH:
        for x, y in ((0.12, 0.28), (0.46, 0.54), (0.16, 0.8)):
            wave = [(x + step / 30, y + 0.04 * math.sin(step * math.pi / 3)) for step in range(13)]
            draw.line(_at(*(share for point in wave for share in point)), ink, 2 * FINE, "curve")
    elif mark == WALL:
        for row in range(3):
            draw.line(_at(0, row / 3, 1, row / 3), ink, 2 * FINE)
            for x in (0.25, 0.75) if row % 2 else (0.5,):
                draw.line(_at(x, row / 3, x, (row + 1) / 3), ink, 2 * FINE)
    return image.reduce(FINE).convert("RGB")


@lru_cache(maxsize=4)
def _background(rows: tuple[str, ...]) -> Image.Image:
    width, height = len(rows[0]), len(rows)
    image = Image.new("RGB", (MARGIN + width * CELL + 6, MARGIN + height * CELL + 6), palette.FRAME)
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        draw.text((MARGIN / 2, MARGIN + (y + 0.5) * CELL), str(y + 1), palette.PAPER, _font(26), "mm")
        for x, mark in enumerate(row):
            image.paste(_tile(mark, bool((x + y) % 2)), (MARGIN + x * CELL, MARGIN + y * CELL))
    for x in range(width):
        draw.text((MARGIN + (x + 0.5) * CELL, MARGIN / 2), chr(ord("A") + x), palette.PAPER, _font(28), "mm")
    return image


@lru_cache(maxsize=256)
def _counter(side: int, number: int, shields: int, full: int, acting: bool) -> Image.Image:
    """A round counter for the first side and a square one for the second, with its shields beneath."""
    image, draw = _canvas()
    for inset, colour in (
        (0.0, palette.ACTING if acting else palette.INK),
        (0.1 if acting else 0.03, palette.SIDES[side]),
    ):
        box = _at(inset, inset, 1 - inset, 1 - inset)
        draw.rounded_rectangle(box, CELL * FINE * (0.12 if side else 0.5), colour)
    size = round(CELL * FINE * (0.66 if number < 10 else 0.58))
    draw.text(_point(0.5, 0.42), str(number), "white", _font(size), "mm", stroke_width=FINE, stroke_fill="white")
    if full <= palette.PIPS:
        for pip in range(full):
            x = 0.5 + (pip - (full - 1) / 2) * 0.2
            draw.ellipse(
                _at(x - 0.09, 0.74, x + 0.09, 0.92),
                "white" if pip < shields else palette.INK,
                palette.INK,
                FINE,
            )
    else:
        # A number this small could not be read on a phone.
        draw.rectangle(_at(0.06, 0.72, 0.94, 0.98), palette.INK)
        draw.rectangle(_at(0.1, 0.76, 0.14 + 0.76 * shields / full, 0.94), "white")
    return image.reduce(FINE)


@lru_cache(maxsize=1)
def _colours() -> Image.Image:
    """A fixed palette: finding one for each picture costs more than drawing it."""
    sample = Image.new("RGB", (CELL * 16, CELL * 5))
    sample.paste(_background((".~*#" * 3, "#*~." * 3)), (0, 0))
    draw = ImageDraw.Draw(sample, "RGBA")
    draw.rectangle((MARGIN, MARGIN, MARGIN + 4 * CELL, MARGIN + 2 * CELL), palette.REACH)
    for index in range(8):
        counter = _counter(index % 2, index + 5, 1, 2, index > 3)
        sample.paste(counter, (MARGIN + (8 + index % 4) * CELL, MARGIN + index // 4 * CELL), counter)
    for index, colour in enumerate((*palette.SIDES, palette.HIT, palette.INK, palette.ACTING, "white")):
        draw.rectangle((index * CELL, 3 * CELL, (index + 1) * CELL, 4 * CELL), colour)
    for index, (tint, ground) in enumerate(product((palette.ZONE, *palette.ZONES), palette.GROUND.values())):
        box = (index * CELL, 4 * CELL, (index + 1) * CELL, 5 * CELL)
        draw.rectangle(box, ground[0])
        draw.rectangle(box, tint)
        draw.rectangle((*box[:3], 4.5 * CELL), palette.REACH)
    return sample.quantize(256, Image.Quantize.MAXCOVERAGE)


def _arrow(draw: ImageDraw.ImageDraw, start: Point, end: Point, colour: str, width: int, dashed: bool) -> None:
    length = math.dist(start, end)
    if length < CELL / 2:
        return
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def along(distance: float, across: float = 0) -> Point:
        return start[0] + dx * distance - dy * across, start[1] + dy * distance + dx * across

    tip = length - CELL / 2
    for begin in range(0, int(tip) - 12, 22) if dashed else (0,):
        draw.line((along(begin), along(min(begin + 12, tip - 12) if dashed else tip - 12)), colour, width)
    draw.polygon((along(tip), along(tip - 18, 10), along(tip - 18, -10)), colour)


def _star(draw: ImageDraw.ImageDraw, at: Point, colour: str) -> None:
    spokes = [(step * math.pi / 6, 7 if step % 2 else 16) for step in range(12)]
    draw.polygon(
        [(at[0] + far * math.cos(turn), at[1] + far * math.sin(turn)) for turn, far in spokes], colour, "white"
    )


@lru_cache(maxsize=16)
def _face(picture: bytes, side: int, number: int) -> Image.Image:
    """What covers the middle of a counter, and leaves its rim and its shields."""
    image, draw = _canvas()
    inset = round(0.1 * CELL * FINE)
    size = (CELL * FINE - 2 * inset,) * 2
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *size), size[0] * (0.08 if side else 0.5), "white")
    with suppress(OSError):
        image.paste(
            ImageOps.fit(Image.open(io.BytesIO(picture), formats=["WEBP"]).convert("RGB"), size), (inset, inset), mask
        )
    draw.rectangle(_at(0, 0.72, 1, 1), (0, 0, 0, 0))
    draw.text(
        _point(0.2, 0.2), str(number), "white", _font(22 * FINE), "mm", stroke_width=2 * FINE, stroke_fill=palette.INK
    )
    return image.reduce(FINE)


def _label(draw: ImageDraw.ImageDraw, name: str, at: Point, size: Point, taken: list[Box]) -> None:
    """Under a counter, or else over it, wherever no other name is. The built-in font has only ASCII."""
    words = names.plain(name).title().split()
    text = " ".join(words) if len(name) <= LABEL else max(words[0], words[-1], key=len)[:LABEL]
    half = draw.textlength(text, _font(24)) / 2 + 4
    x = min(max(at[0], MARGIN + half), size[0] - half)
    for y in (at[1] + CELL / 2 + 12, at[1] - CELL / 2 - 12) if text.isascii() else ():
        box = (x - half, y - 13, x + half, y + 13)
        is_clear = not any(box[0] < b[2] and b[0] < box[2] and box[1] < b[3] and b[1] < box[3] for b in taken)
        if is_clear and box[3] <= size[1]:
            draw.rounded_rectangle(box, 6, palette.INK)
            draw.text((x, y), text, "white", _font(24), "mm")
            taken.append(box)
            return


def _drawn(battle: Battle, scenery: Scenery, faces: Mapping[int, bytes]) -> Image.Image:
    image = _background(battle.rows).copy()
    draw, width = ImageDraw.Draw(image, "RGBA"), len(battle.rows[0])

    def corner(square: int) -> tuple[int, int]:
        return MARGIN + square % width * CELL, MARGIN + square // width * CELL

    def centre(square: int) -> Point:
        x, y = corner(square)
        return x + CELL / 2, y + CELL / 2

    marks = objectives.marks(battle)
    for mark in marks:
        if mark.kind in ("zone", "exit"):
            x, y = corner(mark.square)
            tint = palette.ZONE if mark.side is None or mark.kind == "exit" else palette.ZONES[mark.side]
            draw.rectangle((x, y, x + CELL - 1, y + CELL - 1), tint, palette.ACTING, 3)
    for x, y in map(corner, scenery.reach):
        draw.rectangle((x + 2, y + 2, x + CELL - 3, y + CELL - 3), palette.REACH)
    for model in battle.models.values():
        if not model.is_alive and not battle.troops[model.troop].removed:
            cx, cy = centre(model.at)
            for lean in (-10, 10):
                draw.line((cx - 10, cy - lean, cx + 10, cy + lean), palette.SIDES[model.side], 5)
    for move in scenery.moves:
        if move.start != move.to and move.model in battle.models:
            colour, (cx, cy) = palette.SIDES[battle.models[move.model].side], centre(move.start)
            draw.ellipse((cx - 6, cy - 6, cx + 6, cy + 6), colour)
            _arrow(draw, (cx, cy), centre(move.to), colour, 4, False)
    for attack in scenery.attacks:
        start, end = (centre(battle.models[number].at) for number in (attack.model, attack.target))
        _arrow(draw, start, end, palette.HIT if attack.hit else palette.MISS, 4 if attack.hit else 3, True)
    for model in battle.models.values():
        if model.shields:
            full = battle.troops[model.troop].shields
            counter = _counter(model.side, model.number, model.shields, full, model.number in scenery.acting)
            image.paste(counter, corner(model.at), counter)
            if model.troop in faces:
                image.paste(face := _face(faces[model.troop], model.side, model.number), corner(model.at), face)
    heroes = [troop for troop in battle.surviving() if troop.character and len(battle.models_of(troop.id)) == 1]
    # No name may hide a counter.
    hidden: list[Box] = [
        (x + 4, y + 4, x + CELL - 4, y + CELL - 4)
        for m in battle.models.values()
        if m.shields
        for x, y in [corner(m.at)]
    ]
    for hero in heroes:
        _label(draw, hero.name, centre(battle.living_in(hero.id)[0].at), image.size, hidden)
    for attack in sorted(scenery.attacks, key=lambda each: each.hit):
        # An arrow between neighbours is hidden under their counters.
        start, end = (centre(battle.models[number].at) for number in (attack.model, attack.target))
        if math.dist(start, end) < 2 * CELL:
            _star(draw, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), palette.HIT if attack.hit else palette.MISS)
    taken = {model.at for model in battle.models.values() if model.shields}
    for mark in (mark for mark in marks if mark.kind in _EMBLEMS):
        (x, y), size = corner(mark.square), 0.55 * CELL if mark.square in taken else CELL
        # On a counter, it sits over the corner and leaves the number clear.
        left, top = (x + 0.6 * CELL, y - 0.2 * CELL) if mark.square in taken else (x, y)
        outline = [(left + u * size, top + v * size) for u, v in _EMBLEMS[mark.kind]]
        draw.polygon(outline, "white" if mark.side is None else palette.SIDES[mark.side], palette.INK, 3)
    for number in scenery.bolted:
        _star(draw, corner(battle.models[number].at), palette.ACTING)
    if faces:
        return image.quantize(256, Image.Quantize.FASTOCTREE)
    return image.quantize(palette=_colours(), dither=Image.Dither.NONE)


def picture(battle: Battle, scenery: Scenery, faces: Mapping[int, bytes] = {}) -> bytes:
    out = io.BytesIO()
    _drawn(battle, scenery, faces).save(out, "PNG", compress_level=4)
    return out.getvalue()


def animation(
    battle: Battle, frames: Iterable[tuple[Battle, Sequence[AnyEvent]]], faces: Mapping[int, bytes] = {}
) -> bytes:
    """It plays once. It also opens on the present position, which is all that shows where GIFs do not play."""
    now, out = _drawn(battle, Scenery(), faces), io.BytesIO()
    steps = [_drawn(position, Scenery.of(position, shown), faces) for position, shown in frames]
    times = [POSTER_MS, *[FRAME_MS] * len(steps), LAST_MS]
    now.save(out, "GIF", save_all=True, append_images=[*steps, now], duration=times, optimize=False)
    return out.getvalue()
