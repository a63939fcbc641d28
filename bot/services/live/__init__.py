"""What the bot keeps up in a channel by itself: running notes, contents pages and speech."""
