from bot.ui.route import Route


class SayForm(Route, name="say_form"):
    pass


class SayAsMeant(Route, name="say_meant"):
    """An answer to a question about who speaks."""


class PostAsMeant(Route, name="post_meant"):
    """An answer to a question about what a post is."""
