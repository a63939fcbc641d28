"""A person's saved rolls as rows of a card."""

from collections.abc import Sequence

from bot.ui.escape import literal
from engine.base.text import shortened
from engine.dice.typed.tray import SavedRoll


def tray_rows(tray: Sequence[SavedRoll]) -> str:
    return "\n".join(f"**{literal(saved.name)}** · {literal(shortened(saved.dice, 60))}" for saved in tray)
