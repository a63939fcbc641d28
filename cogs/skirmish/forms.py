from bot.story.view import TableView
from bot.ui.card import Form, TextField
from cogs.skirmish import routes
from engine.base import limits


def magic_words(view: TableView, revision: int) -> Form:
    field = TextField("What is the magic to do?", "words", limits.BRIEF)
    return Form("Declare", view.id(routes.OwnWordsForm(revision)), [field])
