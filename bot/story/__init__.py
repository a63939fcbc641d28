"""A journal as a story: the telling of each event, and of a chapter as paragraphs."""
