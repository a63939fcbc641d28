"""The bot as a process of its own, connected to the stand-in."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tests.standin.server import TOKEN

ROOT = Path(__file__).parents[2]


async def eventually(holds, seconds=30):
    """Wait for something that must come true. The limit is only so that a failure ends."""
    async with asyncio.timeout(seconds):
        while not holds():
            await asyncio.sleep(0.02)


def newcomer(discord, home):
    """The variables of a user with an empty home, whose systemd is a stand-in too."""
    home.mkdir(parents=True, exist_ok=True)
    ours = ("DISCORD_", "ROLLNOTE_", "XDG_", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    path = os.pathsep.join([str(Path(__file__).parent / "bin"), os.environ["PATH"]])
    return inherited | {"HOME": str(home), "PATH": path, "STAND_IN_PORT": str(discord.port)}


class Host:
    def __init__(self, discord, folder, module="tests.standin.launch", forker=None, **settings):
        self.discord, self.folder, self.module = discord, folder, module
        self.forker = forker
        self.data, self.log, self.process = folder / "data", "", None
        self.home = folder / "home"
        self.env = newcomer(discord, self.home) | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN}
        self.env |= {"ROLLNOTE_DATA": str(self.data)} | settings

    async def _spawn(self, *arguments, typed="", **env):
        if self.forker:
            return await self.forker.fork(list(map(str, arguments)), self.env | env, self.folder, typed.encode())
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command = (sys.executable, "-m", self.module, *map(str, arguments))
        process = await asyncio.create_subprocess_exec(*command, env=self.env | env, cwd=self.folder, **pipes)
        process.stdin.write(typed.encode())
        process.stdin.close()
        return process

    async def rollnote(self, *arguments, typed="", **env):
        """Run a command to its end. Returns its exit code and what it printed."""
        process = await self._spawn(*arguments, typed=typed, **env)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 120)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return process.returncode, output.decode()

    async def start(self):
        greeted = len(self.discord.identified)
        self.process = await self._spawn("run")
        self._reading = asyncio.create_task(self._read())
        await eventually(lambda: len(self.discord.identified) > greeted or self._reading.done(), 60)
        assert not self._reading.done(), self.log

    async def _read(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def stop(self, *, kill=False):
        with suppress(ProcessLookupError):
            self.process.kill() if kill else self.process.terminate()
        await asyncio.wait_for(asyncio.gather(self.process.wait(), self._reading), 30)
        return self.process.returncode
