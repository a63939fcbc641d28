"""Cards for sparks."""

from typing import get_args

from bot.story.view import TableView
from bot.ui.card import Button, Card, Form, Menu, Option, TextField
from bot.ui.escape import literal, quoted
from cogs.oracles import routes
from cogs.oracles.callbacks import Callback
from cogs.shared import routes as shared_routes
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


def interpret() -> Button:
    return Button("Interpret", shared_routes.Interpret().id())


def _card(view: TableView, kind: SparkKind, rows: list[str], buttons: list[Button], question: str = "") -> Card:
    again = Button("Again", (routes.SparkAgain() if question else shared_routes.Spark(kind)).id())
    buttons = [*buttons, again, interpret()]
    if question:
        buttons.append(Button("Yes or no instead", routes.YesOrNo("even").id()))
    if view.game.scene:
        is_leading = any(button.style == "primary" for button in buttons)
        buttons.append(Button("Next line", view.id(shared_routes.NextLine()), "plain" if is_leading else "primary"))
    options = [Option(label, name, detail) for name, (label, detail) in KINDS.items()]
    body = "\n".join(filter(None, [*rows, question and quoted(question)]))
    footer = f"{KINDS[kind][0]} · Interpret writes what it means for the story"
    return Card(
        body, SPARK, footer, buttons=buttons, menus=[Menu("Another kind of spark…", routes.SparkMenu().id(), options)]
    )


def has_no_hero(view: TableView) -> bool:
    return not any(character.role == "protagonist" for character in view.game.cast.values())


def sparked(view: TableView, kind: SparkKind, spark: Spark, question: str = "", note: str = "") -> Card:
    buttons = []
    if spark.name:
        label = f"Play as {spark.headline}" if has_no_hero(view) else f"Add {spark.headline}"
        buttons.append(Button(label, routes.AddPerson(spark.name, spark.person).id(), "primary"))
    if spark.place and not view.game.scene:
        buttons.append(Button("Start a scene here", shared_routes.StartScene(spark.place).id(), "primary"))
    return _card(view, kind, [f"### ✨ {spark.headline}", spark.detail, note and f"*{note}*"], buttons, question)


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
    return _card(view, "callback", [f"### ✨ {literal(prompt)}", callback.body], buttons)


def ask_form() -> Form:
    odds = [Option(each.capitalize(), each, chosen=each == "even") for each in get_args(Likelihood)]
    question = TextField("What do you want to know?", "question", limits.BRIEF, hint="Is it locked? What waits inside?")
    return Form("Ask", routes.AskForm().id(), [question, Menu("How likely is a yes?", "odds", odds)])
