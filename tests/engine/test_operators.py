"""Each operator three ways: a plain definition on every fall of the dice, the roller, and the odds."""

import math
from collections import Counter
from fractions import Fraction

import pytest

from engine.dice import chance, distribution, rolls
from engine.dice.source import FairDice
from engine.dice.typed.understanding import understand


class Unfinished(Exception):
    pass


class Fall:
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides):
        face = next(self.faces, None)
        if face is None:
            raise Unfinished(sides)
        return face


def every_way(roll, rarest=Fraction(1, 5_000)):
    """The chance of each result, leaving out any fall of the dice that is rarer than `rarest`."""
    found, falls = Counter(), [((), Fraction(1))]
    while falls:
        faces, share = falls.pop()
        try:
            found[roll(Fall(faces))] += share
        except Unfinished as needed:
            (sides,) = needed.args
            falls += [((*faces, face), share / sides) for face in range(1, sides + 1) if share / sides >= rarest]
    return dict(found)


def many(dice, count, sides):
    return [dice.roll(sides) for _ in range(count)]


def once(dice, sides, is_bad):
    first = dice.roll(sides)
    return dice.roll(sides) if is_bad(first) else first


def until(dice, sides, is_bad):
    while is_bad(face := dice.roll(sides)):
        pass
    return face


def chain(dice, sides, least):
    faces = [dice.roll(sides)]
    while faces[-1] >= least:
        faces.append(dice.roll(sides))
    return faces


def score(face):
    return {1: -1, 5: 1, 6: 2}.get(face, 0)


ENDING = {
    "2d6ro<3": lambda d: sum(once(d, 6, lambda face: face < 3) for _ in range(2)),
    "2d4rg4": lambda d: sum(once(d, 4, lambda face: face == 4) for _ in range(2)),
    "3d6mi3": lambda d: sum(max(face, 3) for face in many(d, 3, 6)),
    "3d6max4": lambda d: sum(min(face, 4) for face in many(d, 3, 6)),
    "4d6dh1dl1": lambda d: sum(sorted(many(d, 4, 6))[1:3]),
    "3d6km1": lambda d: sorted(many(d, 3, 6))[1],
    "3d6k>3": lambda d: sum(face for face in many(d, 3, 6) if face > 3),
    "3d6p1": lambda d: sum(face for face in many(d, 3, 6) if face != 1),
    "3d6sd": lambda d: sum(many(d, 3, 6)),
    "2d6 adv1": lambda d: sum(sorted(many(d, 3, 6))[1:]),
    "4dFkh2": lambda d: sum(sorted(face - 2 for face in many(d, 4, 3))[2:]),
    "3d6 t5 f1 ds6": lambda d: sum(map(score, many(d, 3, 6))),
    "4d6kh2>=5": lambda d: sum(face >= 5 for face in sorted(many(d, 4, 6))[2:]),
    "3d6<>2": lambda d: sum(face != 2 for face in many(d, 3, 6)),
    "{2d4,1d8+1}kh1": lambda d: max(sum(many(d, 2, 4)), d.roll(8) + 1),
    "{d4,d6,d8}>=4": lambda d: sum(d.roll(sides) >= 4 for sides in (4, 6, 8)),
    "{d4,d6,d8}dl1>=4": lambda d: sum(face >= 4 for face in sorted(d.roll(sides) for sides in (4, 6, 8))[1:]),
    "min(d4,d6)": lambda d: min(d.roll(4), d.roll(6)),
    "ceil(d6/2)": lambda d: math.ceil(d.roll(6) / 2),
    "round(d10/4)": lambda d: int(d.roll(10) / 4 + 0.5),
    "floor(d6/2+d6/2)": lambda d: sum(many(d, 2, 6)) // 2,
    "abs(d6-d6)": lambda d: abs(d.roll(6) - d.roll(6)),
    "d20%3": lambda d: d.roll(20) % 3,
    "d6*1.5": lambda d: int(d.roll(6) * 1.5),
    "-1d66": lambda d: -10 * d.roll(6) - d.roll(6),
}
ENDLESS = {
    "2d4r1": lambda d: sum(until(d, 4, lambda face: face == 1) for _ in range(2)),
    "d6r1r=3": lambda d: until(d, 6, lambda face: face in (1, 3)),
    "d6e5": lambda d: sum(chain(d, 6, 5)),
    "2d4!p": lambda d: sum(sum(faces) - len(faces) + 1 for faces in (chain(d, 4, 4) for _ in range(2))),
    "2d4!>=3": lambda d: sum(face >= 3 for _ in range(2) for face in chain(d, 4, 4)),
    "2d4!!>=6": lambda d: sum(sum(chain(d, 4, 4)) >= 6 for _ in range(2)),
    "2d4!kh1": lambda d: max(sum(chain(d, 4, 4)) for _ in range(2)),
}
TESTS = {
    "d20+5 vs 15": lambda d: d.roll(20) + 5 >= 15,
    "3d6<=12": lambda d: sum(many(d, 3, 6)) <= 12,
    "2d6>7": lambda d: sum(many(d, 2, 6)) > 7,
    "d20+5 adv DC 15": lambda d: max(many(d, 2, 20)) + 5 >= 15,
    "d8 vs d6+1": lambda d: d.roll(8) >= d.roll(6) + 1,
    "1d6+2 vs 2d10": lambda d: d.roll(6) + 2 > max(many(d, 2, 10)),
}


@pytest.mark.parametrize(("typed", "meant"), [*ENDING.items(), *ENDLESS.items()])
def test_the_roller_and_the_odds_agree_with_brute_force(typed, meant):
    request, expected = understand(typed), every_way(meant)
    assert every_way(lambda dice: rolls.roll(request, dice).results[0].total) == expected
    odds, left_out = distribution.exact(request.notation).chances, 1 - sum(expected.values())
    if typed in ENDING:
        assert odds == expected
    else:
        assert left_out < 0.02
        assert all(-1e-8 <= odds[total] - share <= left_out + 1e-8 for total, share in expected.items())


@pytest.mark.parametrize(("typed", "meant"), TESTS.items())
def test_a_test_of_the_total_and_its_chance_agree_with_brute_force(typed, meant):
    request, expected = understand(typed), every_way(meant)
    assert every_way(lambda dice: all(rolls.roll(request, dice).results[0].passed)) == expected
    assert chance.of_success(request.notation) == distribution.exact(request.notation).success == expected[True]


def test_a_sample_is_near_the_exact_odds_and_says_how_large_it_is():
    notation, calls = understand("2d6 vs 8").notation, iter(range(4_000))
    sample = distribution.sample(notation, FairDice(1), lambda: next(calls) == 3_999)
    assert sample.rolls == 4_000
    assert (sample.mean, sample.success) == (pytest.approx(7, abs=0.15), pytest.approx(15 / 36, abs=0.03))


@pytest.mark.parametrize("typed", ["d100", "d6!", "10d10-60", "d6*d20*1000", "d21", "d2"])
def test_the_bars_of_a_chart_hold_every_total_once(typed):
    spread = distribution.exact(understand(typed).notation)
    bars = spread.bars(20)
    assert len(bars) <= 20
    for bar in bars:
        held = sum(share for total, share in spread.chances.items() if bar.low <= total <= bar.high)
        assert bar.chance == pytest.approx(float(held))
    assert sum(bar.chance for bar in bars) == pytest.approx(1)
