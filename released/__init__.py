"""The import paths of earlier releases. Importing this package makes them work, at run time."""

import sys

from released.finder import Finder

# It goes first, because a folder that an upgrade has emptied of all but its caches would otherwise import.
sys.meta_path.insert(0, Finder())
