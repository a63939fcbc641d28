"""Where a roll ends and its label begins."""

import pytest

from engine.base.refusal import Question
from engine.dice.request import Request
from engine.dice.typed.understanding import understand


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("d20+d4 adv", "2d20kh1+1d4"),
        ("d4+d20+5 adv", "1d4+2d20kh1+5"),
        ("adv d4+d20", "1d4+2d20kh1"),
        ("d6 adv + 1", "2d6kh1+1"),
        ("d20+7; 1d8+4 adv", "2d20kh1+7; 1d8+4"),
        ("d20+5 [adv]", "2d20kh1+5"),
        *((typed, "1d20+5 vs 15") for typed in ("d20+5 [DC 15]", "d20+5 (DC 15)", "DC15 d20+5", "d20+5 dc=15")),
        ("roll 2 d6", "2d6"),
        ("4dFkh2; 1d6", "4dFkh2; 1d6"),
        ("d20+5 - 2nd attack", "1d20+5 # 2nd attack"),
        ("d20+5 Hide", "1d20+5 # Hide"),
        ("d20+5 stab him twice", "1d20+5 # stab him twice"),
        ("d20 hp", "1d20 # hp"),
    ],
)
def test_a_rule_goes_where_it_was_meant(typed, meant):
    assert str(understand(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["speak to her in private", "Plan P", "R2D2 hacks the door", "C4 on the door", "3rd try"]
)
def test_ordinary_words_label_a_public_read(typed):
    assert understand(typed) == Request(label=typed)


@pytest.mark.parametrize(
    ("typed", "likeliest", "as_a_label"),
    [
        ("8d6 fireball DC 15 dex save", "8d6 vs 15 # fireball dex save", "8d6 # fireball DC 15 dex save"),
        ("8d6 DC 15 dex save", "8d6 vs 15 # dex save", "8d6 # DC 15 dex save"),
        ("d20+5 against 2 goblins", "1d20+5 vs 2 # goblins", "1d20+5 # against 2 goblins"),
        ("1d4-1 min 1", "{1d4−1,1}kh1", "1d4−1 # min 1"),
        ("d100 vs 45", "1d100<=45", "1d100 # vs 45"),
        ("3d6 under 12", "(3d6)<=12", "3d6 # under 12"),
        ("d20+5 secret perception", "1d20+5 p # secret perception", "1d20+5 # secret perception"),
        ("d20 persuade in private", "1d20 p # persuade in private", "1d20 # persuade in private"),
        ("two d6", "2d6", "# two d6"),
        ("d20a", "2d20kh1", "1d20 # a"),
    ],
)
def test_what_could_be_either_is_asked_about(typed, likeliest, as_a_label):
    with pytest.raises(Question) as asked:
        understand(typed)
    readings = [str(reading.meaning) for reading in asked.value.readings]
    assert (readings[0], readings[-1]) == (likeliest, as_a_label)
