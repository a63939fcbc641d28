from bot.ui.route import Route


class Names(Route, name="who_list"):
    start: int


class NameMenu(Route, name="who_menu"):
    pass


class Describe(Route, name="who_describe"):
    name_mark: str


class DescribeForm(Route, name="who_describe_form"):
    name_mark: str


class Merge(Route, name="who_merge"):
    name_mark: str


class MergeForm(Route, name="who_merge_form"):
    name_mark: str
