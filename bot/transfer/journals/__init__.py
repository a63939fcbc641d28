"""Journals from elsewhere: Lonelog, plain Markdown, and our own Markdown and vault. All of this runs in a worker."""
