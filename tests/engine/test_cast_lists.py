import random

import pytest

from engine.base.refusal import Refusal
from engine.rules.scene.castlist import Listed, parse
from tests.conftest import WOLVES


@pytest.mark.parametrize(
    "typed",
    [
        "Ranger (Res 3)",
        "Ranger [res:3]",
        "Ranger Res 3",
        "Ranger [3]",
        "- Ranger [RES 3]",
        "1. Ranger [Res 3]",
        "• Ranger: Res 3.",
        "Ranger, Res 3",
        "Ranger [3 Res]!",
        "Ranger [3/3]",
        "Ranger［Res ３］",
    ],
)
def test_res_is_read_however_it_is_written(typed):
    assert parse(typed) == [Listed("Ranger", res=3)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("A tough ranger [Res 3]", [Listed("Tough ranger", res=3)]),
        *((f"Ranger [Res 3]{tail}", [Listed("Ranger", "tough", 3)]) for tail in (" - tough", ": tough", " (tough)")),
        ("- Ranger [3] - Wizard [2]", [Listed("Ranger", res=3), Listed("Wizard", res=2)]),
        ("Heroes:\nMara\nEnemies: Troll", [Listed("Mara", role="protagonist"), Listed("Troll", role="enemy")]),
        ("Mara, wizard who fights against evil [2]", [Listed("Mara", "wizard who fights against evil", 2)]),
        ("Mara, wily wizard [Res 2]", [Listed("Mara", "wily wizard", 2)]),
        ("Tom, Mara, wily, old [Res 2]", [Listed("Tom"), Listed("Mara", "wily, old", 2)]),
        ("Ranger, Wizard; Halfling", [Listed("Ranger"), Listed("Wizard"), Listed("Halfling")]),
        ("Unit 7, Ares 5, Restless (Reserve)", [Listed("Unit 7"), Listed("Ares 5"), Listed("Restless (Reserve)")]),
        ("Dog (helper) [2], Cat [1] (Hinderer)", [Listed("Dog", "", 2, "helper"), Listed("Cat", "", 1, "hinderer")]),
        (
            "Ranger [Res 3], Wizard [Res 3] vs Wolf Pack [Res 6]",
            [Listed(name, res=3, side="protagonist") for name in ("Ranger", "Wizard")]
            + [Listed("Wolf Pack", res=6, side="enemy")],
        ),
        *((f"{word} Troll", [Listed("Troll", side="enemy")]) for word in ("against", "Against a", "vs.", "versus")),
    ],
)
def test_entries(typed, expected):
    assert parse(typed) == expected


@pytest.mark.parametrize(("clean", "messy"), [("\n", "\r\n"), ("\n", "\n\n \n"), (" ", "\u00a0"), ("\n", " ")])
def test_messy_text_reads_as_clean_text_does(clean, messy):
    assert parse("\ufeff" + WOLVES.replace(clean, messy)) == parse(WOLVES)


@pytest.mark.parametrize(
    "entry",
    [
        "Ranger [Res x]",
        "Ranger [Res 0]",
        "Ranger [Res 100]",
        "Ranger [-1]",
        "Ranger [Res 3",
        "Ranger Res x",
        "Goblin [1] x3",
        "Visitors:",
        "[Res 3]",
    ],
)
def test_a_bad_entry_is_named(entry):
    with pytest.raises(Refusal) as refusal:
        parse(f"Mara\n{entry}")
    assert f"“{entry}”" in str(refusal.value)


def test_the_same_name_twice_is_refused():
    with pytest.raises(Refusal, match="“zoe” is in the list twice"):
        parse("Zoë, Tom vs zoe")


NAMES = ["Mara", "Old Tom", "Zoë", "Wolf Pack", "Unit 7", "Jean-Luc", "狼", "A tough ranger", "An Owl", "Resa"]
TAGS = ["wily wizard", "old", "tall and thin"]
RES = ["[Res {}]", "[{}]", "(Res {})", "Res {}"]
TAGGED = ["{name} {res}", "{name}, {tag} {res}", "{name} {res} - {tag}", "{name} {res} ({tag})", "{name} - {tag} {res}"]


@pytest.mark.parametrize("seed", range(200))
def test_line_ends_semicolons_and_one_line_give_the_same_cast(seed):
    chance = random.Random(seed)
    names, bullet = chance.sample(NAMES, chance.randint(2, 6)), chance.choice(["", "", "- ", "• ", "{}. "])
    rows, expected = [], []
    for number, name in enumerate(names, 1):
        res, tag, form = chance.randint(1, 9), chance.choice(TAGS), chance.choice([*TAGGED, "{name} {res} (helper)"])
        rows.append(bullet.format(number) + form.format(name=name, tag=tag, res=chance.choice(RES).format(res)))
        bare = name.removeprefix("An ").removeprefix("A ")
        expected.append((bare[0].upper() + bare[1:], tag if "{tag}" in form else "", res))
    divide = chance.randint(1, len(rows) - 1)
    if chance.random() < 0.3:
        rows = ["Heroes:", *rows[:divide], "Enemies:", *rows[divide:]]
    else:
        rows.insert(
            divide,
            chance.choice(
                ["vs", "against", "versus", "Vs."] if bullet or rows[divide][0] == "A" else ["vs", "against a"]
            ),
        )
    casts = [parse(joint.join(rows)) for joint in ("\n", "; ", " ")]
    assert [(each.name, each.tag, each.res) for each in casts[0]] == expected
    assert casts[0] == casts[1] == casts[2], rows


@pytest.mark.parametrize("typed", ["goblin, troll [5], bat", "a goblin, a troll [5]; bat", "goblin [1] troll [5] bat"])
def test_a_list_in_lower_case_has_no_unmarked_tags(typed):
    assert [(each.name.lower(), each.tag) for each in parse(typed)] == [("goblin", ""), ("troll", ""), ("bat", "")]
