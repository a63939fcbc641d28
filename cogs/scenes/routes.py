from bot.ui.route import Route
from engine.base.ids import ChapterId, CharacterId, EntryId, UserId


class Notes(Route, name="notes"):
    chapter: ChapterId


class NotesOf(Route, name="notes_of"):
    """A menu of chapters."""


class EarlierNotes(Route, name="earlier"):
    """`skip` is how many messages from the end of that stretch have been read."""

    chapter: ChapterId
    before: EntryId
    skip: int


class EarlierScenes(Route, name="scenes"):
    before: ChapterId


class Reroll(Route, name="reroll"):
    """`seen` is the roll on the card, so that a doubled press is one reroll."""

    line: int
    seen: EntryId


class Roll(Route, name="roll"):
    line: int


class Hurt(Route, name="hurt"):
    """`seen` is the line's last harm, so that a doubled press hurts once."""

    line: int
    character: CharacterId
    seen: EntryId


class HurtWhom(Route, name="hurt_whom"):
    line: int


class BackToLine(Route, name="line"):
    line: int


class Outcome(Route, name="outcome"):
    line: int


class OutcomeForm(Route, name="outcome_form"):
    line: int


class NextLine(Route, name="next"):
    pass


class NextLineForm(Route, name="next_form"):
    """`after` is the line whose outcome the form can take, or 0."""

    after: int


class NarrateForm(Route, name="narrate_form"):
    pass


class EditForm(Route, name="edit_form"):
    entry: EntryId


class HurtMenu(Route, name="hurt_menu"):
    """`start` only keeps two menus on one card apart."""

    line: int
    seen: EntryId
    start: int


class WriteUp(Route, name="write_up"):
    """A read that is in the journal."""

    entry: EntryId


class WriteUpUnnoted(Route, name="write_up_new"):
    """A read by someone with no seat. `dice` has a digit for each die, and `roll` is the id of its interaction."""

    user: UserId
    roll: int
    chapter: ChapterId
    dice: str


class DraftForm(Route, name="draft_form"):
    """The Next line form, for a line that takes an earlier roll or has been settled as prose."""

    after: int
    is_prose: bool
    takes: bool
    entry: EntryId
    chapter: ChapterId
    dice: str


class LineAsMeant(Route, name="line_meant"):
    """An answer to a question about who acts."""


class StartScene(Route, name="scene_start"):
    """`place` is a spark's entry in the list of places, or 0 for any."""

    place: int


class StartForm(Route, name="scene_start_form"):
    pass


class EndScene(Route, name="scene_end"):
    chapter: ChapterId


class EndForm(Route, name="scene_end_form"):
    chapter: ChapterId


class Narrate(Route, name="narrate"):
    pass
