"""The declared API, and its page in the manual."""

import re
from pathlib import Path

import rollnote

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")


def test_the_manual_lists_exactly_the_api():
    listed = [name for row in re.findall(r"^\|.*", PAGE, re.M) for name in re.findall(r"`(\w+)`", row)]
    assert sorted(listed) == sorted(rollnote.__all__)
    assert all(getattr(rollnote, name) for name in listed)


def test_the_manuals_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    assert capsys.readouterr().out == "climb 8\n"
