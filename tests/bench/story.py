"""Campaigns, ordinary messages and help with inventing, on the real process."""

import asyncio
import itertools
import statistics

from tests.bench import journals
from tests.bench.report import report
from tests.bench.service import idle, running
from tests.standin.payloads import PARENT


async def latencies(acts, count=200):
    """The median of each, in ms. They take turns, since this machine's speed drifts."""
    times = [[] for _ in acts]
    for number, index in itertools.product(range(count), range(len(acts))):
        answer = await acts[index](number)
        assert not answer.private, answer.text
        times[index].append(answer.took * 1000)
        await asyncio.sleep(0.005)
    return map(statistics.median, times)


async def campaign():
    async with running(prepare=lambda data: journals.build_campaign(data, 500, 50_000)) as host:
        discord = host.discord
        discord.threads |= dict.fromkeys(range(1_000, 1_500), "open")
        await discord.slash(PARENT, "campaign show")
        await idle(host)

        def line(channel):
            return discord.slash(channel, "line", action=journals.ACTION, who="Mara")

        # The threads take turns, so that each line finds the campaign last seen from another.
        old, new = await latencies([lambda number: line(1_000 + number % 2 * 499), lambda number: line(4)])
        found = f"{old:.2f} ms, {old / new:.2f}× a new table's"
        report("/line latency in a campaign of 500 threads and 50,000 entries", found, "1.25×", old <= 1.25 * new)
