"""The table's own events in words."""

from bot.journal.paragraphs import Remark
from bot.journal.registry import Setting, never_told, tells
from engine.base.text import counted
from engine.events.table import (
    CampaignNamed,
    DeadlineMissed,
    InterludeBegan,
    Seated,
    SeatTakenUp,
    SettingsChanged,
    Signed,
    Undone,
)

# An undo shows as the play that it strikes through, and an interlude as its heading.
never_told(Seated, Undone, InterludeBegan)


@tells(SettingsChanged, is_story=False)
def _settings_changed(event: SettingsChanged, setting: Setting) -> Remark:
    return Remark("The settings change", event)


@tells(SeatTakenUp, is_story=False)
def _seat_taken_up(event: SeatTakenUp, setting: Setting) -> Remark:
    return Remark(f"{setting.player(event.heir)} takes up that player’s seat, and can edit its words", event)


@tells(DeadlineMissed)
def _deadline_missed(event: DeadlineMissed, setting: Setting) -> Remark:
    return Remark(f"Time ran out for {setting.player(event.seat)}, after {counted(event.hours, 'hour')}", event)


@tells(CampaignNamed, is_story=False)
def _campaign_named(event: CampaignNamed, setting: Setting) -> Remark:
    return Remark(f"The campaign is called {event.name}", event)


@tells(Signed)
def _signed(event: Signed, setting: Setting) -> Remark:
    by, other = setting.player(event.by), setting.player(event.other)
    return Remark(f"As a keeper, {by} acts for {other}" if event.how == "keeper" else f"{other} agrees to this", event)
