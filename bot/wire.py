"""Cards and forms as discord.py sends them.

Views and forms are stopped before they are sent, so that discord.py never keeps one. The router
answers them by custom id instead, which also works after a restart.
"""

import io
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar, cast

import aiohttp
import discord
from discord import ui

from bot.ui import card as sizes
from bot.ui import look
from bot.ui.card import Button, Card, Field, FileField, Form, Menu, TextField
from bot.ui.marks import MARKS, with_digits
from bot.ui.more import Listed
from bot.ui.route import Route, split_id
from engine.base.text import shortened

# What a request can raise once discord.py's own retries have run out.
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
AUTOMOD, MESSAGE_GONE, THREAD_ARCHIVED = 200000, 10008, 50083
NOBODY = discord.AllowedMentions.none()
_STYLES = {
    "primary": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "good": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}

Json = dict[str, Any]
R = TypeVar("R", bound=Route)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_passing(error: Exception) -> bool:
    """Whether trying again later could help."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429


def _select(menu: Menu, **more: Any) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shortened(option.label, sizes.OPTION),
            value=option.value,
            description=shortened(option.detail, sizes.OPTION) or None,
            default=option.chosen,
        )
        for option in menu.options
    ]
    return ui.Select(custom_id=menu.id, options=options, min_values=menu.least, max_values=menu.most, **more)


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(
        style=_STYLES[button.style], label=button.label[: sizes.LABEL], custom_id=button.id, row=button.row
    )


def _view(items: Iterable[ui.Item[Any]]) -> ui.View:
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


@lru_cache(maxsize=64)
def _only_buttons(buttons: tuple[Button, ...]) -> ui.View:
    """People roll the same few things, and a view costs more to make than the roll."""
    return _view(map(_button, buttons))


def _components(card: Card) -> ui.View:
    shown = look.buttons(card)
    if not card.menus and len(shown) < sizes.BUTTONS:
        return _only_buttons(tuple(shown))
    buttons = list(map(_button, shown))
    menus = [_select(menu, placeholder=menu.prompt) for menu in card.menus]
    # Menus that only set up a button go above it. Those that are another way to answer go below.
    above = any(option.chosen for menu in card.menus for option in menu.options)
    return _view([*menus, *buttons] if above else [*buttons, *menus])


def message(card: Card, *, editing: bool = False, is_ephemeral: bool = False, may_attach: bool = True) -> Json:
    """The keyword arguments for a send or an edit. Every card leaves through here."""
    if card.is_for_a_seat and not is_ephemeral:
        raise ValueError("a card that was drawn for one seat can only be sent privately")
    if not may_attach:
        card = replace(card, file=None, picture=None)
    # An edit drops the client's own setting, so this is always passed.
    mentions = (
        discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(u) for u in card.pings])
        if card.pings
        else NOBODY
    )
    if editing and card.keeps_text:
        return {"allowed_mentions": mentions, "view": _components(card)}
    content = look.as_content(card)
    body, footer = look.laid_out(card.blocks) if content is None and card.blocks else ("", "")
    content = MARKS.dressed(content or card.content, sizes.CONTENT)
    kwargs: Json = {"content": content or None, "allowed_mentions": mentions, "embeds": []}
    if body or footer:
        embed = discord.Embed(description=MARKS.dressed(body, sizes.BODY, is_embed=True) or None, colour=card.colour)
        kwargs["embeds"] = [embed.set_footer(text=with_digits(footer)) if footer else embed]
        if card.speaker:
            embed.set_author(name=card.speaker)
        if card.picture:
            embed.set_thumbnail(url=f"attachment://{card.picture.name}")
    if card.file or card.picture or (editing and card.drops_files):
        kwargs["attachments" if editing else "files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=file.alt or None)
            for file in filter(None, (card.file, card.picture))
        ]
    if card.buttons or card.more or card.menus or editing:
        kwargs["view"] = _components(card)
    return kwargs


def _choices(menu: Menu) -> ui.Item[Any]:
    """Draws a form's menu so that all its options show, if they are few."""
    is_one_of = menu.least == menu.most == 1
    group: ui.RadioGroup[Any] | ui.CheckboxGroup[Any]
    if is_one_of and 1 < len(menu.options) <= sizes.RADIO_BUTTONS:
        group = ui.RadioGroup(custom_id=menu.id)
    elif (menu.most > 1 or len(menu.options) == 1) and not menu.least and len(menu.options) <= sizes.CHECKBOXES:
        group = ui.CheckboxGroup(custom_id=menu.id, required=False, min_values=0, max_values=menu.most)
    else:
        return _select(menu, required=menu.least > 0)
    for option in menu.options:
        group.add_option(
            label=shortened(option.label, sizes.OPTION),
            value=option.value,
            description=shortened(option.detail, sizes.OPTION) or None,
            default=option.chosen,
        )
    return group


def _field(field: Field) -> ui.Label[Any]:
    if isinstance(field, Menu):
        return ui.Label(text=shortened(field.prompt, sizes.FORM_LABEL), component=_choices(field))
    if not isinstance(field, TextField):
        kind = ui.FileUpload if isinstance(field, FileField) else ui.UserSelect
        return ui.Label(
            text=shortened(field.label, sizes.FORM_LABEL),
            description=shortened(field.detail, sizes.OPTION) or None,
            component=kind(custom_id=field.id, required=field.required, min_values=int(field.required), max_values=1),
        )
    # A hint that fits keeps its line ends.
    hint = field.hint if len(field.hint) <= sizes.OPTION else shortened(field.hint, sizes.OPTION)
    text = ui.TextInput[Any](
        custom_id=field.id,
        style=discord.TextStyle.paragraph if field.most > sizes.OPTION else discord.TextStyle.short,
        max_length=field.most,
        required=field.required,
        default=field.value or None,
        placeholder=hint or None,
    )
    return ui.Label(
        text=shortened(field.label, sizes.FORM_LABEL),
        description=shortened(field.detail, sizes.OPTION) or None,
        component=text,
    )


def modal(form: Form, opening: int) -> discord.ui.Modal:
    """The id of the interaction that opens a form goes last, so that a second submission is known."""
    found = ui.Modal(title=shortened(form.title, sizes.FORM_LABEL), custom_id=f"{form.id}:{opening}")
    for field in form.fields:
        found.add_item(_field(field))
    found.stop()
    return found


def routes_on(message: discord.Message, kind: type[R]) -> list[R]:
    """Finds the routes of one kind among a message's controls, and in any list that stands for buttons."""
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = []
    for item in (item for row in rows for item in row.children):
        ids.append(item.custom_id or "")
        if isinstance(item, discord.SelectMenu) and split_id(item.custom_id)[0] == Listed.NAME:
            ids += [option.value for option in item.options]
    return [kind.read(values) for name, _, values in map(split_id, ids) if name == kind.NAME]


def _value(field: Json, resolved: Json) -> Any:
    match discord.ComponentType(field["type"]):
        case discord.ComponentType.radio_group:
            return [field["value"]] if field.get("value") else []
        case discord.ComponentType.file_upload:
            return [resolved["attachments"][id] for id in field.get("values") or ()]
        case discord.ComponentType.user_select:
            return [_person(id, resolved) for id in field.get("values") or ()]
    return field.get("values", field.get("value") or "")


def _person(id: str, resolved: Json) -> list[Any]:
    user = resolved["users"][id]
    name = resolved.get("members", {}).get(id, {}).get("nick") or user.get("global_name") or user["username"]
    return [int(id), name, user.get("bot", False)]


def form_values(data: Json) -> dict[str, Any]:
    """Gives each field's text, or else the list of what was picked or uploaded, as values that JSON can hold."""
    fields = (each for part in data.get("components", []) for each in part.get("components") or [part.get("component")])
    return {each["custom_id"]: _value(each, data.get("resolved", {})) for each in fields if each}


def attachment(kept: Json, client: discord.Client) -> discord.Attachment:
    """An upload that has waited for the answer to a question, from its `to_dict`."""
    return discord.Attachment(data=cast(Any, kept), state=client._connection)
