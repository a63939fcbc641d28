"""The token-bag skirmish."""
