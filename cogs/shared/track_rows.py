"""A track as one row of a card."""

from bot.ui.escape import literal
from engine.model.track import Track

LONGEST_BAR = 12
_MARKS = {"question": "❔", "clock": "⏳", "counter": "🔢", "edge": "⭐", "price": "⚠️"}
_NOTES = {"edge": "an edge: spend it for advantage, in Next line", "price": "a price, yet to be paid"}


def track_row(track: Track) -> str:
    bar = "●" * track.value + "○" * (track.size - track.value) if 0 < track.size <= LONGEST_BAR else ""
    detail = f"{bar} {track.reading}".strip() or (f"*{_NOTES[track.kind]}*" if track.kind in _NOTES else "")
    return f"{_MARKS[track.kind]} **{literal(track.name)}**{f' · {detail}' if detail else ''}"
