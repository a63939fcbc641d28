"""Names, questions, books and journals from elsewhere, in long journals on the real process."""

import itertools

from tests.bench import journals
from tests.bench.load import fresh_prose
from tests.bench.report import report
from tests.bench.service import compare, exported, idle, line, measured, running
from tests.bench.story import latencies
from tests.standin.process import eventually

NAMES = 2_000


def named_prose(seed):
    """The first lines each bring in a name, and every later one mentions one of them."""
    for number, words in enumerate(fresh_prose(seed)):
        name = f"Gate {number % NAMES} Road"
        yield f"{words} by [[{name}]]" if number < NAMES else f"{words} by {name}"


def prepare(data):
    for channel, actions in ((1, 5_000), (2, 50_000), (3, 25_000)):
        journals.build(data, channel, actions, prose=named_prose(1))


async def brought_in(discord, channel, export):
    asked = await discord.slash(channel, "journal import", file=discord.upload(*next(iter(export.files.items()))))
    await eventually(lambda: asked.text.strip("…"), 300)
    assert "Nothing is kept yet" in asked.text, asked.text
    kept = await discord.press(asked, "Keep it")
    await eventually(lambda: "has brought in" in kept.text, 300)


async def remembering():
    async with running(prepare=prepare) as host:
        discord = host.discord
        await idle(host)
        asked = {"/who": ("who", {"name": "Gate 77 Road"})}
        asked["A question"] = ("journal search", {"text": "What did the harbingers say of Gate 77 Road?"})
        for what, (command, options) in asked.items():
            acts = [lambda n, c=channel, name=command, o=options: discord.slash(c, name, **o) for channel in (1, 2)]
            short, long = await latencies(acts, 50, is_private=(True, True))
            found = f"{long:.1f} ms, {long / short:.2f}× its time at 5,000"
            report(f"{what} at 50,000 entries and 2,000 names", found, "2×", long <= 2 * short)
        named, new = await latencies([lambda n: line(discord, 1), lambda n: line(discord, 4)])
        found = f"{named:.2f} ms, {named / new:.2f}× a new table's"
        report("/line latency with 2,000 names", found, "1.15×", named <= 1.15 * new)
        compare("Export as a book", *[await measured(host, exported, discord, c, "book") for c in (3, 2)])
        imports = []
        for source, empty in zip((3, 2), itertools.count(5), strict=False):
            export = await exported(discord, source, "lonelog")
            imports.append(await measured(host, brought_in, discord, empty, export))
        compare("Import of Lonelog", *imports)
