from bot.ui.route import Route


class TrackList(Route, name="tracks"):
    page: int
    in_place: bool


class Move(Route, name="track_move"):
    """`seen` is its value on the card, so that a doubled press moves it once."""

    track: int
    by: int
    seen: int


class Close(Route, name="track_close"):
    track: int


class CloseForm(Route, name="track_close_form"):
    track: int


class Add(Route, name="track_add"):
    pass


class AddForm(Route, name="track_add_form"):
    pass
