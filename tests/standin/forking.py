"""Starting `rollnote` as a fork of a process that has done its imports, which are most of a start's cost.

The fork is a process like any other, with its own arguments, environment, folder, signals and exit code.
"""

import asyncio
import atexit
import gc
import json
import os
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path


async def _reader(descriptor):
    reader = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(reader)
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, os.fdopen(descriptor, "rb", 0))
    return reader


class Fork:
    """As much of asyncio's Process as the tests use."""

    def __init__(self, pid, stdout, news):
        self.pid, self.stdout, self.returncode = pid, stdout, None
        self._ended = asyncio.create_task(self._end(news))

    async def _end(self, news):
        self.returncode = int(await news.read())

    async def wait(self):
        await asyncio.shield(self._ended)
        return self.returncode

    async def communicate(self):
        output = await self.stdout.read()
        await self.wait()
        return output, None

    def _signal(self, number):
        if self.returncode is not None:
            raise ProcessLookupError
        os.kill(self.pid, number)

    def terminate(self):
        self._signal(signal.SIGTERM)

    def kill(self):
        self._signal(signal.SIGKILL)


class Forker:
    def __init__(self):
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__], stdin=theirs, stdout=subprocess.DEVNULL, cwd=Path(__file__).parents[2]
            )

    async def fork(self, arguments, env, folder, typed):
        (keys, to_keys), (output, to_output), (news, to_news) = os.pipe(), os.pipe(), os.pipe()
        os.write(to_keys, typed)
        request = json.dumps([arguments, env, str(folder)]).encode()
        socket.send_fds(self._socket, [request], [keys, to_output, to_news])
        for descriptor in (keys, to_keys, to_output, to_news):
            os.close(descriptor)
        news = await _reader(news)
        return Fork(int(await news.readline()), await _reader(output), news)

    def close(self):
        self._socket.close()
        self._process.wait()


def _import_the_bot():
    # Nothing that is imported is ever freed, and a collection in a fork would copy every page of it.
    gc.disable()
    for package in map(import_module, ("bot", "cogs")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            # The demo would bring SimCord into a process that is meant to have none.
            if "demo" not in module.name:
                import_module(module.name)
    import_module("engine.base.patterns").compile_all()
    gc.freeze()
    gc.enable()


def _await_a_request():
    """Returns only in a fork. Its parent is another, which sends the test its pid and then its exit code."""
    requests = socket.socket(fileno=0)
    while True:
        request, descriptors, _, _ = socket.recv_fds(requests, 2**18, 3)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        if not request:
            sys.exit()
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)
    keys, output, news = descriptors
    os.dup2(keys, requests.detach())
    os.close(keys)
    if pid := os.fork():
        try:
            os.close(output)
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.close(news)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.close(output)
    return json.loads(request)


def _run_and_exit():
    """Ends as Python does, but frees no object, which would copy every page that it shares with its parent."""
    try:
        runpy.run_module("tests.standin.launch", run_name="__main__", alter_sys=True)
    except SystemExit as end:
        if not isinstance(end.code, int):
            raise
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(end.code)


if __name__ == "__main__":
    _import_the_bot()
    sys.argv[1:], env, folder = _await_a_request()
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    _run_and_exit()
