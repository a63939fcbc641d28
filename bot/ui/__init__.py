"""Messages and forms, in terms that need no Discord. Only this package knows Discord's sizes."""
