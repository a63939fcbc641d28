"""Events as paragraphs, each by the function that the registry holds for it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

# Importing these fills the registry.
from bot.journal import battles, dice, inventions, scenes, table  # noqa: F401
from bot.journal.paragraphs import Paragraph
from bot.journal.registry import TELLINGS, Setting
from engine.events.journal import AnyEvent


def is_story(event: AnyEvent) -> bool:
    return TELLINGS[type(event)].is_story


def tell_one(event: AnyEvent, setting: Setting) -> Paragraph | None:
    return TELLINGS[type(event)].tell(event, setting)


def _sentence_key(event: AnyEvent) -> Hashable:
    shares = TELLINGS[type(event)].shares
    return (event.type, shares(event)) if shares else id(event)


def tell(setting: Setting, happened: Sequence[AnyEvent]) -> Iterator[Paragraph]:
    previous = None
    for _, group in groupby(happened, _sentence_key):
        run = list(group)
        if setting.in_story and not is_story(run[0]):
            continue
        if told := tell_one(run[0], replace(setting, run=run, previous=previous)):
            yield told
        previous = run[-1]
