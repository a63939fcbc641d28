"""What each kind of objective does in play."""
