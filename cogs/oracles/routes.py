from bot.ui.route import Route
from engine.events.dice import Likelihood


class SparkAgain(Route, name="spark_again"):
    """For a spark that answers a question, which is read back from the card."""


class SparkMenu(Route, name="spark_menu"):
    pass


class AddPerson(Route, name="spark_person"):
    """Entries in the lists of names and of people. `person` is 0 for a name alone."""

    name: int
    person: int


class AskForm(Route, name="ask_form"):
    pass


class YesOrNo(Route, name="ask_anyway"):
    odds: Likelihood


class OracleAgain(Route, name="oracle_again"):
    """The oracle's name is read back from the card, being too long for an id."""

    # Whoever rolled it. Anyone else can only roll the table's oracle of that name.
    roller: int


class OracleMenu(Route, name="oracle_menu"):
    pass


class OraclePage(Route, name="oracles"):
    page: int


class PasteForm(Route, name="oracle_form"):
    share: bool


class Remove(Route, name="oracle_remove"):
    """An answer to the question of what to remove."""

    own: bool
    tables: bool
