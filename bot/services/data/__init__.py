"""Looking after what is stored: uploads, imports, libraries, the search index and upkeep."""
