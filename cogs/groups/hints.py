"""Saying why there are no notes or reminders somewhere, and how to mend it."""

from storage.places import Obstacle

_MEND: dict[Obstacle, str] = {
    "no_bot": "I'm not a member of this server. Someone with Manage Server can [add me]({link}).",
    "private_chat": "apps can't post by themselves in a private chat. A server or my own DM has them.",
    "private_channel": "I can't view this channel. Add me or my role under its Permissions.",
    "private_thread": "I'm not in this private thread. Mention me here once, and I will be.",
    "no_rights": "I need Send Messages and Embed Links here, and in a thread Send Messages in Threads.",
    "locked": "this thread is locked. Unlock it, or give me Manage Threads.",
    "closed": "this thread is locked and archived.",
}
_REFUSED = "Discord refuses my posts. In a private thread, mention me once. Elsewhere, check my permissions."


def hint(obstacle: Obstacle, link: str) -> str:
    """With no obstacle, this is for where posts are refused all the same."""
    why = _MEND.get(obstacle, _REFUSED).format(link=link)
    return f"There are no running notes, reminders or deadlines here: {why} Every play is saved, and `/notes` shows it."
