"""Forms that several features open."""

from bot.ui.card import Form, TextField
from cogs.shared import routes
from engine.base import limits


def narration(title: str = "Narrate", label: str = "What happens?", hint: str = "") -> Form:
    return Form(title, routes.NarrateForm().id(), [TextField(label, "text", limits.PROSE, hint=hint)])
