"""The routes, next steps, rows and completers that several features use."""
