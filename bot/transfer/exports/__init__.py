"""The formats that a journal can be written in."""
