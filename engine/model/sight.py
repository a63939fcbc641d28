"""Cover, by four sight lines. All arithmetic is in whole quarter inches, so it is exact."""

from functools import lru_cache

# What cover adds to the roll needed: 0 in the open, 1 if soft, 2 if hard.
Cover = int
COVERS = ("open", "soft", "hard")
_UNKNOWN = 255


def _crosses(x: int, y: int, column: int, row: int) -> bool:
    """Whether the segment from the origin to (x, y) passes through the inside of a square.

    The square is within the segment's bounding box, so it is enough that its corners lie on both
    sides of the line. A corner on the line is only a graze.
    """
    return abs(x * 4 * row - y * 4 * column) < 2 * (abs(x) + abs(y))


@lru_cache(maxsize=8192)
def _lines(dx: int, dy: int, width: int) -> tuple[int, ...]:
    """The squares that can obscure each sight line, counted from the top left of the two models."""
    left, top = min(dx, 0), min(dy, 0)
    near = [
        (column, row)
        for row in range(top, top + abs(dy) + 1)
        for column in range(left, left + abs(dx) + 1)
        if abs(dx * row - dy * column) <= abs(dx) + abs(dy)
        # The firer shoots over its own square and its neighbours, unless the target stands there.
        and (max(abs(column), abs(row)) > 1 or (column, row) == (dx, dy))
    ]
    return tuple(
        sum(1 << (row - top) * width + column - left for column, row in near if _crosses(x, y, column, row))
        for x in (4 * dx - 1, 4 * dx + 1)
        for y in (4 * dy - 1, 4 * dy + 1)
    )


class Sight:
    """The cover between each pair of squares on one board, worked out when first asked."""

    def __init__(self, width: int, height: int, walls: int, woods: int) -> None:
        self._width, self._size = width, width * height
        self._walls, self._anything = walls, walls | woods
        self._known = bytearray([_UNKNOWN]) * self._size**2

    def cover(self, firer: int, target: int) -> Cover:
        cover = self._known[firer * self._size + target]
        if cover == _UNKNOWN:
            cover = self._known[firer * self._size + target] = self._work_out(firer, target)
        return cover

    def from_firer(self, firer: int) -> bytearray:
        """The cover that each square has from this one."""
        covers = self._known[firer * self._size : (firer + 1) * self._size]
        return bytearray(self.cover(firer, s) for s in range(self._size)) if _UNKNOWN in covers else covers

    def of_target(self, target: int) -> bytearray:
        """The cover that this square has from each other."""
        covers = self._known[target :: self._size]
        return bytearray(self.cover(s, target) for s in range(self._size)) if _UNKNOWN in covers else covers

    def _work_out(self, firer: int, target: int) -> Cover:
        (y, x), (v, u) = divmod(firer, self._width), divmod(target, self._width)
        corner = min(y, v) * self._width + min(x, u)
        lines, anything = _lines(u - x, v - y, self._width), self._anything >> corner
        obscured = [line for line in lines if line & anything]
        if len(obscured) < 2:
            return 0
        walls = self._walls >> corner
        return 2 if sum(1 for line in obscured if line & walls) >= 2 else 1
