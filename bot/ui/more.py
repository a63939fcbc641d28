"""The button that opens, in private, whatever a card has no room for."""

from typing import Literal

from bot.ui.route import Route

About = Literal["story", "roll", "spark", "battle"]


class More(Route, name="more"):
    """What it offers is worked out when it is pressed, so it is never out of date."""

    about: About
    # The line that the card shows, or 0.
    subject: int = 0
    # By this, an unrecorded copy of a notebook's page is known after a crash.
    is_on_page: bool = False


class Dismiss(Route, name="dismiss"):
    """Closes what More opened. A card that offers this is known to be such a panel."""


class Listed(Route, name="listed"):
    """A list that stands for buttons. The value of each row is the id that its button would have."""

    start: int
