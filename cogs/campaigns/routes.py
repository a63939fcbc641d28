from bot.ui.route import Route
from engine.base.ids import ChannelId, TableId


class StartInPrivate(Route, name="campaign_start"):
    """The answer to the warning that a private thread's game would be opened up."""


class Join(Route, name="campaign_join"):
    campaign: TableId


class Leave(Route, name="campaign_leave"):
    channel: ChannelId


class AllScenes(Route, name="campaign_scenes"):
    pass
