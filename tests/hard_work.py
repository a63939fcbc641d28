"""Jobs that misbehave, in a module that a worker can import quickly."""

import itertools
import os
import sqlite3
import time

from storage import database


def hog(path):
    return len([bytearray(2**20) for _ in range(1_000)])


def spin(path):
    while True:
        pass


def die_migrating(path, statement):
    """Opens a database, and ends the process at that statement, counted from 1."""
    connect = sqlite3.connect
    counted = itertools.count(1)

    def step(_):
        if next(counted) == statement:
            os._exit(9)

    def traced(*args, **kwargs):
        db = connect(*args, **kwargs)
        db.set_trace_callback(step)
        return db

    sqlite3.connect = traced
    database.open_writer(path)


HELD = []


def hold(size):
    """Takes some bytes for good, and says which process it was in."""
    HELD.append(b"x" * size)
    time.sleep(0.2)
    return os.getpid()
