"""A journal as Markdown, HTML, Lonelog or JSON, and JSON back into a journal."""
