"""A long pattern takes tens of milliseconds to compile, and every table would wait for it."""

import subprocess
import sys
from pathlib import Path

FIRST_ROLLS = """
import re
from contextlib import suppress
from engine.base import patterns
from engine.base.refusal import Refusal
from engine.dice.games.listing import GAMES
from engine.dice.typed.understanding import understand

patterns.compile_all()
compile, lengths = re.compile, [0]
re.compile = lambda pattern, flags=0: lengths.append(len(pattern)) or compile(pattern, flags)
for typed in ("2d6+1 sneak about", "4d6 drop lowest", *(f"{name} 3 with help" for g in GAMES for name in g.NAMES)):
    with suppress(Refusal):
        understand(typed)
print(max(lengths))
"""


def test_no_first_roll_of_its_kind_has_a_long_pattern_left_to_compile():
    longest = subprocess.check_output([sys.executable, "-c", FIRST_ROLLS], cwd=Path(__file__).parents[2])
    assert int(longest) < 2_000
