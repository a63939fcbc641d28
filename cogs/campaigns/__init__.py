"""One campaign across a channel's threads, or a forum's posts."""
