from engine.model.battle import Battle


def score(battle: Battle) -> str:
    return ", ".join(f"{side.name} {points}" for side, points in zip(battle.sides, battle.score, strict=True))
