"""Whatever is played, and whatever goes wrong, a channel that has gone quiet is exactly what its journal says.

KILLS=1000 SEED=7 pytest tests/process/test_true_channel.py runs it for longer.
"""

import asyncio
import io
import os
import random
import re
from contextlib import suppress

from discord import Permissions
from PIL import Image

from engine.events.scene import LineRolled, LineWritten, Portrayed, Reworded
from engine.hosting.waiting import waits
from storage import database, messages, tables
from tests.posting import ASIDE, CHANGES, SHAPES
from tests.standin.payloads import APPLICATION, USUAL_RIGHTS
from tests.standin.process import eventually
from tests.standin.server import LOADING, Exchange, Fault, error, text_of

KILLS, SEED = int(os.environ.get("KILLS", 8)), int(os.environ.get("SEED", 1))
KILLS_A_ROUND = 4
SENTENCE = re.compile(r"Secret\d+x")
# What is struck out does not stand, and a late die only names the line that it belongs to.
NOT_TOLD = re.compile("~~.*?~~|Earlier, at “.*?”", re.S)
PING = re.compile(r"^((?:<@\d+> )+).* (?:is|are) up(?: too)?\.", re.M)
ONWARD = {"Next line", "Next scene", "End scene"}
REQUESTS = ("POST /interactions", "POST /channels/", "PATCH /channels/", "DELETE /channels/", "POST /webhooks/")


def a_portrait():
    Image.new("RGB", (8, 8), "red").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def labels(message):
    return {each.get("label") for row in message["components"] for each in row["components"]}


def said_to_be_up(message):
    """Gives the users whom a message pings for a line. Several may share a row."""
    mentions = "".join(PING.findall(message["content"]))
    return set(map(int, re.findall(r"\d+", mentions)))


def is_notes(message):
    return bool(message["embeds"]) and message["embeds"][0]["description"].startswith("### 📜")


class Table:
    """One thread, with one player or two. Nobody plays at two tables, since /privacy reaches them all."""

    def __init__(self, discord, chance, channel, players):
        self.discord, self.chance, self.channel = discord, chance, channel
        # discord.py only reads a mention whose id is as long as a real one.
        self.users = [10**17 + channel * 10 + each for each in range(players)]
        self.count, self.log = 0, []
        # What was on a card that a moderator has deleted, which the bot does not post again.
        self.deleted = set()
        # Each post with its writer and its shape, and the posts whose writers have asked for a read.
        self.posts, self.asked = [], set()
        discord.threads[channel] = "open"
        # Half of the tables have speech under the characters' own names.
        discord.rights[channel] = USUAL_RIGHTS | Permissions(manage_webhooks=channel % 4 < 2).value

    def words(self):
        self.count += 1
        return f"Secret{self.count}x" + " and on" * self.chance.choice((0, 0, 0, 80))

    def slash(self, user, name, /, **options):
        return self.discord.slash(self.channel, name, user=user, **options)

    async def open(self):
        await self.slash(self.users[0], "settings", rounds=len(self.users) > 1)
        for user in self.users:
            await self.slash(user, "cast add", name=f"Hero{user}")
        await self.slash(self.users[0], "scene start", title="Road")

    async def line(self, user):
        await self.slash(user, "line", action=self.words())

    async def say(self, user):
        await self.slash(user, "say", text=self.words())

    async def narrate(self, user):
        await self.slash(user, "narrate", text=self.words())

    async def outcome(self, user):
        await self.slash(user, "outcome", text=self.words())

    async def undo(self, user):
        await self.slash(user, "undo")

    async def scene(self, user):
        await self.slash(self.users[0], "scene start", title="Later")

    async def edit(self, user):
        if (opened := await self.slash(user, "edit")).form and "text" in str(opened.form):
            await self.discord.submit(opened, user, text=self.words())

    async def portrait(self, user):
        await self.slash(user, "cast edit", who=f"Hero{user}", portrait=self.discord.upload("a.png", a_portrait()))

    async def tap(self, user):
        for message in self.discord.history(self.channel)[::-1]:
            if "Next line" in labels(message):
                card = Exchange({"channel_id": self.channel, "guild_id": 800}, messages=[message])
                if (opened := await self.discord.press(card, "Next line", user)).form:
                    # Someone who must wait is asked only for an outcome, and a game master may be asked to narrate.
                    fields = [part["component"]["custom_id"] for part in opened.form["components"]]
                    field = "action" if "action" in fields else fields[0]
                    await self.discord.submit(opened, user, **{field: self.words()})
                return

    def _written(self, user, shape):
        sentences = [self.words().split()[0] for _ in range(shape.parts)]
        return f"<@{APPLICATION}> {shape.written(f'Hero{user}', sentences)}"

    async def post(self, user):
        shape = self.chance.choice(SHAPES)
        post = await self.discord.post(self.channel, self._written(user, shape), user)
        if shape.parts:
            self.posts.append((user, shape, post))
        if shape.asks == "read":
            self.asked.add(post["id"])

    async def mend_post(self, user):
        """Its writer taps its die, edits it, changes what it is or deletes it."""
        if not self.posts:
            return
        user, shape, post = found = self.chance.choice(self.posts[-3:])
        self.log.append(way := self.chance.choice(("tap", "tap", "edit", "delete", *CHANGES)))
        if way in ("tap", "My turn, with a die"):
            self.asked.add(post["id"])
        if way == "tap":
            await self.discord.react(post, "🎲", user)
        elif way == "edit":
            await self.discord.edit(post, self._written(user, shape))
        elif way == "delete":
            self.posts.remove(found)
            await self.discord.delete(post)
        else:
            question = await (await self.discord.apps("Change what this is", post, user)).answer()
            if question.messages and way in labels(question.messages[0]):
                await self.discord.press(question, way, user)

    async def delete(self, user):
        if found := self.discord.history(self.channel)[-2:]:
            message = self.chance.choice(found)
            self.deleted.add(int(message["id"]))
            self.discord.remove(self.channel, int(message["id"]))

    async def leave(self, user):
        if user != self.users[0]:
            asked = await self.discord.press(await self.slash(user, "privacy"), "Remove me", user)
            await self.discord.press(asked, "Yes", user)

    async def play(self):
        weights = {self.line: 6, self.say: 3, self.narrate: 2, self.outcome: 2, self.undo: 2, self.edit: 2, self.tap: 3}
        weights |= {self.scene: 0.5, self.portrait: 0.3, self.delete: 0.3, self.leave: 0.6}
        weights |= {self.post: 6, self.mend_post: 4}
        while True:
            (act,) = self.chance.choices(list(weights), list(weights.values()))
            self.log.append(act.__name__)
            with suppress(TimeoutError):
                async with asyncio.timeout(3):
                    await act(self.chance.choice(self.users))
            await asyncio.sleep(self.chance.random() / 10)

    def faults(self, db):
        """Lists the ways in which the channel differs from the journal."""
        record = tables.load(db, self.channel)
        entries = list(record.journal(db).entries())
        history = self.discord.history(self.channel)
        standing, ever = {}, set()
        for entry, event in ((each, event) for each in entries for event in each.events):
            found = SENTENCE.findall(" ".join(event.prose()))
            ever.update(found)
            if not entry.undone and (found or isinstance(event, Reworded)):
                standing[event.entry if isinstance(event, Reworded) else entry.n] = found
        of_posts = {entry.n: entry.post.rpartition("/")[2] for entry in entries if entry.post}
        # A silent page is never posted, since it covers a lone player's own posts.
        is_silent = db.execute("SELECT 1 FROM pages WHERE table_id = ? AND kind = 'silent'", (record.id,)).fetchone()
        only_posted = {each for n in of_posts if is_silent for each in standing.get(n, ())}
        standing = [each for found in standing.values() for each in found]
        with_a_read = {
            of_posts.get(entry.anchor)
            for entry in entries
            if entry.first(LineRolled) or ((line := entry.first(LineWritten)) and line.dice)
        }
        marks = re.findall(rf"PUT /channels/{self.channel}/messages/(\d+)/reactions", " ".join(self.discord.requests))

        def read(some):
            return SENTENCE.findall(NOT_TOLD.sub("", "\n".join(map(text_of, some))))

        told, noted = read(each for each in history if not is_notes(each)), read(filter(is_notes, history))
        everything = SENTENCE.findall("\n".join(map(text_of, history)))
        recorded = {id for (id,) in db.execute("SELECT id FROM messages WHERE channel = ? AND id", (self.channel,))}
        there = {int(each["id"]) for each in history}
        awaited = {record.table.roster[wait.seat].user for wait in waits(record.table)}
        pinged = map(said_to_be_up, history)
        has_a_portrait = any(event.picture for each in entries for event in each.events if isinstance(event, Portrayed))
        pictures = [file["filename"] for each in history for file in each["attachments"]]
        checks = {
            "removed words": set(everything) - ever,
            "words that do not stand": {*told, *noted} - set(standing),
            "said twice": {each for some in (told, noted, standing) for each in some if some.count(each) > 1},
            "never said": set() if self.deleted else set(standing) - {*told, *noted} - only_posted,
            "marked but not kept": set(marks) - set(of_posts.values()),
            "a read that nobody asked for": with_a_read - {None} - self.asked,
            "an aside": [each["id"] for each in history if ASIDE in text_of(each)],
            # A refusal or a question about a post is known by being a reply to it.
            "not on record": there - recorded - {int(each["id"]) for each in history if "message_reference" in each},
            "on record but not there": recorded - there - self.deleted,
            "still thinking": [each["id"] for each in history if each["flags"] & LOADING],
            "not one set of controls": sum(bool(labels(each) & ONWARD) for each in history) != 1,
            "an old ping": [users for users in pinged if users and not users & awaited],
            "a removed portrait": not has_a_portrait and [each for each in pictures if each.endswith(".webp")],
        }
        return {name: found for name, found in checks.items() if found}

    def shown(self):
        rows = (f"{each['id']} {labels(each)} {text_of(each)}" for each in self.discord.history(self.channel))
        return f"{self.channel}: {self.log}\n" + "\n--- ".join(rows).replace(" and on", "")


async def killed_at_some_request(discord, host, chance, playing):
    """Plays until the bot is killed, just before or just after Discord has done what it asked."""
    left = chance.randrange(1, 90)

    async def count(line, do):
        nonlocal left
        left -= 1
        if left:
            return do()
        answer = do() if chance.random() < 0.5 else error(500, 0)
        host.process.kill()
        await host.process.wait()
        return answer

    status = chance.choice((429, 502))
    discord.faults = [Fault(chance.choice(REQUESTS), status, times=1, retry_after=0.05, is_taken=status == 502)]
    discord.on_request = count
    players = [asyncio.create_task(table.play()) for table in playing]
    await host.process.wait()
    for player in players:
        player.cancel()
    for outcome in await asyncio.gather(*players, return_exceptions=True):
        assert isinstance(outcome, asyncio.CancelledError), outcome
    discord.on_request = None
    await host.stop(kill=True)
    # The bot would otherwise wait before it logged in again, as it must for Discord's sake.
    (host.data / "logins").unlink()
    await host.start()


async def until_quiet(discord, host):
    def is_idle():
        with database.snapshot(host.data / "rollnote.db") as db:
            return not messages.stale_channels(db)

    while True:
        count = len(discord.requests)
        await eventually(is_idle)
        await asyncio.sleep(0.2)
        if count == len(discord.requests):
            return


async def test_a_ping_is_recognised_whether_it_is_for_one_player_or_several(discord, bot):
    table = Table(discord, random.Random(SEED), 1_000, 3)
    first, second, third = table.users
    await table.open()

    def pinged():
        return [users for users in map(said_to_be_up, discord.history(table.channel)) if users]

    await eventually(lambda: pinged() == [{second, third}])
    for user in table.users:
        await table.line(user)
    await eventually(lambda: pinged() == [{first, second}])


async def test_a_quiet_channel_is_what_its_journal_says(discord, host):
    chance = random.Random(SEED)
    await host.start()
    for round in range(KILLS // KILLS_A_ROUND):
        playing = [Table(discord, chance, 1_000 + 4 * round + at, 1 + at % 2) for at in range(4)]
        await asyncio.gather(*(table.open() for table in playing))
        for _ in range(KILLS_A_ROUND):
            await killed_at_some_request(discord, host, chance, playing)
        discord.faults = []
        await until_quiet(discord, host)
        # A page that a moderator has deleted comes back at the next play.
        await asyncio.gather(*(table.narrate(table.users[0]) for table in playing))
        await until_quiet(discord, host)
        with database.snapshot(host.data / "rollnote.db") as db:
            for table in playing:
                assert not table.faults(db), f"after {(round + 1) * KILLS_A_ROUND} kills\n{table.shown()}"
        discord.exchanges.clear()
