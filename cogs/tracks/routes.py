from bot.ui.route import Route


class CloseForm(Route, name="track_close_form"):
    track: int


class Add(Route, name="track_add"):
    pass


class AddForm(Route, name="track_add_form"):
    pass
