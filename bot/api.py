"""What a program or an extension can rely on. It is imported as `from rollnote import …`."""

from bot.cli.commands import demo
from bot.client import Rollnote
from bot.interactions.cog import Cog, follows, pressed, slash
from bot.interactions.context import CommandContext
from bot.settings import Settings
from bot.story.paragraphs import Remark, Words
from bot.story.registry import TellingContext, tells
from bot.story.view import SeatView, TableView
from bot.ui.blocks import Heading, Hint, Prose, Status, Told
from bot.ui.card import Button, Card
from bot.ui.route import Route
from engine.base.refusal import Refusal
from engine.dice.rolls import roll
from engine.dice.source import Dice, FairDice
from engine.dice.typed.understanding import understand
from engine.events.base import Event
from engine.events.journal import Entry, Journal, Replay
from engine.hosting.decide import Decision, decide
from engine.model.table import Person, Table
from engine.play.activity import Activity
from engine.play.transaction import Command, Transaction

__all__ = [
    "Activity",
    "Button",
    "Card",
    "Cog",
    "Command",
    "CommandContext",
    "Decision",
    "Dice",
    "Entry",
    "Event",
    "FairDice",
    "Heading",
    "Hint",
    "Journal",
    "Person",
    "Prose",
    "Refusal",
    "Remark",
    "Replay",
    "Rollnote",
    "Route",
    "SeatView",
    "Settings",
    "Status",
    "Table",
    "TableView",
    "TellingContext",
    "Told",
    "Transaction",
    "Words",
    "decide",
    "demo",
    "follows",
    "pressed",
    "roll",
    "slash",
    "tells",
    "understand",
]
