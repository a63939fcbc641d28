"""SQLite: migrations, the journal and backups. The only SQL."""

import released  # noqa: F401
