"""What comes in and goes out: exports, imports, search, and the readers of files and pasted text."""
