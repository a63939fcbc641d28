"""Events as paragraphs, each by the function that the registry holds for it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

# Importing these fills the registry.
from bot.story import (
    table,  # noqa: F401
)
from bot.story.paragraphs import Paragraph
from bot.story.registry import TELLINGS, TellingContext
from engine.events.journal import AnyEvent


def is_story(event: AnyEvent) -> bool:
    return TELLINGS[type(event)].is_story


def tell_one(event: AnyEvent, context: TellingContext) -> Paragraph | None:
    return TELLINGS[type(event)].tell(event, context)


def _sentence_key(event: AnyEvent) -> Hashable:
    shares = TELLINGS[type(event)].shares
    return (event.type, shares(event)) if shares else id(event)


def tell(context: TellingContext, happened: Sequence[AnyEvent]) -> Iterator[Paragraph]:
    previous = None
    for _, group in groupby(happened, _sentence_key):
        run = list(group)
        if context.in_story and not is_story(run[0]):
            continue
        if told := tell_one(run[0], replace(context, run=run, previous=previous)):
            yield told
        previous = run[-1]
