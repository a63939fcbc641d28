"""Journal entries as passages of plain text, for the notes and every export."""
