"""Forms for lines and prose. Each input's id is the name of the option that does the same thing when typed."""

from bot.story.scenes import res
from bot.story.view import TableView
from bot.ui.card import FORM_LABEL, OPTIONS, Form, Menu, Option, TextField
from bot.ui.route import ANYWHERE, Route
from cogs.scenes import routes
from engine.base import limits
from engine.base.ids import ChapterId, Seat
from engine.dice import read
from engine.play.tracks import edges, noted_by
from engine.rules.scene import rounds
from engine.rules.scene.acting import playable
from engine.rules.scene.lines import EarlierRoll, WriteLine
from engine.rules.scene.prose import Wording
from engine.rules.scene.recall import Line

ADVANTAGE, NO_ROLL = "advantage", "no_roll"
EDGE = "edge "
EDGES_OFFERED = 8
_NOTES = {
    "edge": ("An edge to exploit later", "Such as: the high ground. A later line can spend it for advantage"),
    "price": ("A price to pay later", "Such as: the guard saw my face. It is kept, and comes back as a spark"),
}


def _route(draft: WriteLine, after: int) -> Route:
    if not (draft.takes or draft.is_prose):
        return routes.NextLineForm(after)
    roll = draft.takes or EarlierRoll()
    return routes.DraftForm(
        after, draft.is_prose, bool(draft.takes), roll.entry, roll.chapter, "".join(map(str, roll.dice))
    )


def next_line(
    view: TableView, seat: Seat | None, last: Line | None, draft: WriteLine, title: str = "Next line"
) -> Form:
    """`draft.against` is a character's id, if it is set."""
    fields: list[TextField | Menu] = []
    if last:
        roll = f" ({read.read_in_brief(last.roll.dice)})" if last.roll and last.roll.dice else ""
        label = f"First, the outcome of line {last.number}{roll}"
        label = label if len(label) <= FORM_LABEL else f"Outcome of line {last.number}{roll}"
        hint = f"{last.written.name}: {last.action}"
        fields.append(TextField(label, "outcome", limits.BRIEF, hint=hint, required=False))
    owed = rounds.owed_at(view.table)
    if choices := playable(view.table, seat)[:OPTIONS]:
        ids = [character.id for character in choices]
        options = [
            Option(
                c.name,
                str(c.id),
                f"Res {res(c)}{'' if c in owed or not owed else ' · has acted'}",
                c.id == (draft.who if draft.who in ids else ids[0]),
            )
            for c in choices
        ]
        fields.append(Menu("Who acts?", "who", options))
    fields.append(
        TextField(
            "Then the next action" if last else "Action",
            "action",
            limits.PROSE,
            draft.action,
            "What do they do?",
            required=not last,
        )
    )
    hint = "What would they most likely achieve?"
    fields.append(TextField("Expectation", "expect", limits.BRIEF, draft.expect, hint, required=False))
    extras = []
    if not draft.takes:
        extras.append(Option("Advantage", ADVANTAGE, "Two dice, read the higher", draft.advantage))
        for edge in edges(view.game)[-EDGES_OFFERED:]:
            extras.append(
                Option(f"Spend edge: {edge.name}", f"{EDGE}{edge.id}", "Advantage, this once", edge.id == draft.edge)
            )
        extras.append(Option("Don't roll", NO_ROLL, chosen=not draft.roll))
    targets = sorted(view.game.on_stage(), key=lambda c: (c.id != draft.against, not c.is_foe))
    if len(targets) > 1:
        extras += [
            Option(f"Against {c.name}", str(c.id), chosen=c.id == draft.against) for c in targets if not c.is_out
        ]
    if extras:
        prompt, most = ("A target", 1) if draft.takes else ("Advantage, or a target", min(len(extras), 3))
        prompt = "An edge, advantage, or a target" if edges(view.game) and not draft.takes else prompt
        fields.append(Menu(prompt, "extras", extras[:OPTIONS], 0, most))
    epoch = view.epoch if view.table.state.entry else ANYWHERE
    return Form(title, _route(draft, last.number if last else 0).id(epoch), fields)


def outcome(view: TableView, line: Line) -> Form:
    kinds = [Option(kind.capitalize(), kind, chosen=kind == "outcome") for kind in ("outcome", "counter", "response")]
    text = TextField("What comes of it?", "text", limits.BRIEF, hint=f"{line.written.name}: {line.action}")
    fields: list[TextField | Menu] = [text]
    if kind := noted_by(line.roll.dice if line.roll else []):
        label, hint = _NOTES[kind]
        fields.append(TextField(label, "note", limits.TITLE, hint=hint, required=False))
    return Form(f"Line {line.number}", view.id(routes.OutcomeForm(line.number)), [*fields, Menu("Kind", "kind", kinds)])


def new_scene(title: str) -> Form:
    cast = TextField("Who else is there?", "cast", limits.BRIEF, hint="Old Tam [2] vs Wolves [6]", required=False)
    return Form("A new scene", routes.StartForm().id(), [TextField("Title", "title", limits.TITLE, title), cast])


def ending(view: TableView, chapter: ChapterId) -> Form:
    summary = TextField("How did it all come out?", "summary", limits.PROSE, required=False)
    return Form("End the scene", view.id(routes.EndForm(chapter)), [summary])


def rewording(view: TableView, wording: Wording) -> Form:
    fields: list[TextField | Menu] = [TextField(wording.what, "text", wording.most, wording.text)]
    if wording.expect is not None:
        fields.append(TextField("Expectation", "expect", limits.BRIEF, wording.expect, required=False))
    return Form("Edit your words", view.id(routes.EditForm(wording.entry.n)), fields)
