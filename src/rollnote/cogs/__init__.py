"""Slash commands, buttons and forms: read the input, call a table, send its view."""
