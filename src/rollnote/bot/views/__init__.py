"""State and events as messages. Only this package knows Discord's size limits."""
