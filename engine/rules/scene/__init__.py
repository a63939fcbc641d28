"""Roll and Read: the cast, scenes, lines and harm."""
