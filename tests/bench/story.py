"""Campaigns, ordinary messages and help with inventing, on the real process."""

import asyncio
import itertools
import statistics

from tests.bench import journals
from tests.bench.report import report
from tests.bench.service import cpu, cpu_each, idle, memory, roll, running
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


async def chatter(discord, count):
    """Messages that are not for the bot. A roll after each batch shows that the bot has got through it."""
    for number in range(count):
        await discord.post(PARENT, journals.ACTION, user=1_000 + number)
        if number % 2_000 == 1_999:
            await roll(discord, 1)


async def ignoring():
    async with running() as host:
        rounds = []
        for _ in range(5):
            one_roll, start = await cpu_each(host, roll, 2_000), cpu(host)
            await chatter(host.discord, 10_000)
            rounds.append(((cpu(host) - start) / 10, one_roll))
        share, each = statistics.median(a / b for a, b in rounds), statistics.median(a for a, _ in rounds)
        report("An ignored message: CPU", f"{share:.2f}× a /roll's ({each:.3f} ms)", "0.33×", share <= 1 / 3)
        before = memory(host)
        await chatter(host.discord, 100_000)
        growth = memory(host) / before - 1
        report("Memory growth over 100,000 ignored messages", f"{growth:+.1%}", "1%", growth < 0.01)
