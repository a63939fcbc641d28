"""A character as a troop, and what is left of them afterwards."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any

from engine.base import limits, names
from engine.events.fights import Harm
from engine.events.journal import PublicJournal
from engine.events.skirmish import TROOP, Mustered
from engine.model.battle import Battle, Troop
from engine.model.scene import Character
from engine.rules.skirmish.scenario import TroopPlan

SIDES = ("Party", "Enemy")
PACK_SHIELDS = 2
# So that twelve packs still fit in a battle.
PACK_MODELS = limits.MODELS // limits.TROOPS
_REMEMBERED = ("speed", "shoot", "melee", "magic", "move", "shoot_on", "melee_on", "sure_footed")


@cache
def _callings() -> dict[str, Any]:
    return tomllib.loads(resources.files(__package__).joinpath("callings.toml").read_text("utf-8"))


def takes_the_field(character: Character) -> bool:
    return (character.is_friend or character.is_foe) and not character.is_out


def _first_time(character: Character) -> tuple[dict[str, Any], int | None]:
    name = re.findall(r"\w+", names.plain(character.name))
    words = {*name, *re.findall(r"\w+", names.plain(character.tag))}
    words |= {word.removesuffix("s") for word in words}
    *special, usual = _callings()["calling"]
    calling = next((each for each in special if words.intersection(each["words"].split())), usual)
    # Bandits are several, and Marcus, Iris and the Countess are not.
    is_plural = bool(name and re.search(r"[^suioa]s$", name[-1]))
    is_pack = character.role != "protagonist" and (is_plural or words.intersection(_callings()["groups"].split()))
    return calling["stats"], PACK_SHIELDS if is_pack else None


def _last_time(journal: PublicJournal, character: Character) -> tuple[dict[str, Any], int | None] | None:
    events = (event for entry in journal.standing(TROOP, character.id) for event in entry.events)
    own = [each for each in events if isinstance(each, Mustered) and each.troop.character == character.id]
    if not own:
        return None
    troop, is_pack = own[-1].troop, len(own[-1].models) > 1
    # Having come late once is no part of who they are.
    rules = {key: value for key, value in troop.rules if key != "reserves"}
    shields = troop.shields if is_pack else None if troop.shields > PACK_SHIELDS else _first_time(character)[1]
    return {key: getattr(troop, key) for key in _REMEMBERED} | {"rules": rules}, shields


def plan_for(journal: PublicJournal, character: Character) -> TroopPlan:
    """Res becomes shields, which a pack shares out among its models."""
    stats, each = _last_time(journal, character) or _first_time(character)
    models = min(max(character.res // each, 1), PACK_MODELS) if each else 1
    size = {"models": models, "shields": min(character.res // models, limits.SHIELDS)}
    return TroopPlan.model_validate(stats | size | {"name": character.name, "side": SIDES[character.is_foe]})


def harm_to(battle: Battle, troop: Troop, character: Character) -> Harm | None:
    """The fallen are out. Others lose their fallen models' shields, or 1 Res for any wound, but never their last."""
    models = [] if troop.removed else battle.models_of(troop.id)
    fallen = sum(not model.is_alive for model in models)
    lost = min(max(fallen * troop.shields, int(troop.id in battle.wounded)), character.res - 1)
    lost = character.res if models and fallen == len(models) else lost
    return Harm(character.id, character.name, lost, character.res - lost) if lost > 0 else None
