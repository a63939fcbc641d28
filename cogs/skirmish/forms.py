from bot.cards.card import Form, TextField
from bot.cards.snapshot import TableSnapshot
from cogs.skirmish import routes
from engine.base import limits


def magic_words(snapshot: TableSnapshot, revision: int) -> Form:
    field = TextField("What is the magic to do?", "words", limits.BRIEF)
    return Form("Declare", snapshot.id(routes.OwnWordsForm(revision)), [field])
