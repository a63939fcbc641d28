"""Cards for sparks."""

from typing import get_args

from bot.story.view import TableView
from bot.ui.blocks import Block, Heading, Hint, Prose, Status
from bot.ui.card import Button, Card, Form, Menu, Option, TextField
from cogs.oracles import routes
from cogs.oracles.callbacks import Callback
from cogs.shared import routes as shared_routes
from cogs.shared.next_steps import interpret
from cogs.shared.routes import OnCard
from engine.base import limits
from engine.base.text import shortened
from engine.events.dice import Likelihood
from engine.events.oracles import SparkKind
from engine.rules.oracles.sparks import Spark

SPARK = 0x9B6FD0
KINDS: dict[SparkKind, tuple[str, str]] = {
    "idea": ("An idea", "What is going on, or what someone wants"),
    "person": ("A person", "Who can join the cast in one tap"),
    "place": ("A place", "Where a scene could be"),
    "twist": ("A twist", "For when things go too smoothly"),
    "callback": ("A callback", "Something from your own journal"),
    "look": ("A look", "How someone or something appears"),
    "name": ("A name", "For anyone"),
}


def _asking(question: str, *, is_yes_or_no: bool) -> str:
    whole = routes.AskAgain(is_yes_or_no, question)
    return (whole if whole.fits() else routes.YesOrNo("even") if is_yes_or_no else routes.SparkAgain()).id()


def _card(
    view: TableView, kind: SparkKind, result: str, rows: list[Block], buttons: list[Button], question: str = ""
) -> Card:
    again = _asking(question, is_yes_or_no=False) if question else shared_routes.Spark(kind).id()
    buttons = [*buttons, Button("Again", again), interpret(f"✨ {result} {question}")]
    if question:
        buttons.append(Button("Yes or no instead", _asking(question, is_yes_or_no=True)))
    if view.game.scene:
        is_leading = any(button.style == "primary" for button in buttons)
        buttons.append(Button("Next line", view.id(shared_routes.NextLine()), "plain" if is_leading else "primary"))
    options = [Option(label, name, detail) for name, (label, detail) in KINDS.items()]
    small_print = Status(f"{KINDS[kind][0]} · Interpret writes what it means for the story")
    menu = Menu("Another kind of spark…", routes.SparkMenu().id(), options)
    return Card([*rows, question and Prose(question), small_print], SPARK, buttons=buttons, menus=[menu])


def has_no_hero(view: TableView) -> bool:
    return not any(character.role == "protagonist" for character in view.game.cast.values())


def sparked(view: TableView, kind: SparkKind, spark: Spark, question: str = "", note: str = "") -> Card:
    buttons = []
    if spark.name:
        label = f"Play as {spark.headline}" if has_no_hero(view) else f"Add {spark.headline}"
        buttons.append(Button(label, routes.AddPerson(spark.name, spark.person).id(), "primary"))
    if spark.place and not view.game.scene:
        buttons.append(Button("Start a scene here", shared_routes.StartScene(spark.place).id(), "primary"))
    return _card(
        view,
        kind,
        f"{spark.headline} {spark.detail}",
        [Heading(spark.headline, "✨"), spark.detail, note and Hint(note)],
        buttons,
        question,
    )


def called_back(view: TableView, callback: Callback, prompt: str) -> Card:
    buttons, character, track = [], callback.character, callback.track
    if character and view.game.scene:
        buttons.append(
            Button(
                f"Bring on {shortened(character.name, 24)}",
                view.id(OnCard(character.id, "enter", False)),
                "primary",
            )
        )
    if track and track.kind == "clock" and track.value < track.size:
        buttons.append(
            Button(f"+ {shortened(track.name, 20)}", view.id(shared_routes.MoveTrack(track.id, 1, track.value)))
        )
    elif track and not track.can_move:
        buttons.append(Button("Close it", view.id(shared_routes.CloseTrack(track.id))))
    return _card(view, "callback", f"{prompt} {callback.subject}", [Heading(prompt, "✨"), *callback.shown], buttons)


def ask_form() -> Form:
    odds = [Option(each.capitalize(), each, chosen=each == "even") for each in get_args(Likelihood)]
    question = TextField("What do you want to know?", "question", limits.BRIEF, hint="Is it locked? What waits inside?")
    return Form("Ask", routes.AskForm().id(), [question, Menu("How likely is a yes?", "odds", odds)])
