"""Writing a line, and working out whose it is."""

from dataclasses import dataclass, replace

from engine import limits, names, text
from engine.action import Action
from engine.dice import rolls
from engine.dice.events import read_of
from engine.dice.read import roll_read
from engine.dice.request import Request, understand
from engine.ids import ChapterId, EntryId, Seat
from engine.journal import Journal
from engine.refusal import Question, Reading, Refusal, Stale
from engine.scene import rounds, scenes, stage
from engine.scene.events import Claimed, LineWritten
from engine.scene.prose import WriteOutcome
from engine.scene.speaker import Speaker, speaker
from engine.scene.stage import Who
from engine.scene.state import DEFAULT_RES, Character
from engine.state import Game
from engine.table import Table

_SELDOM_NAMES = ("action", "first", "later", "meanwhile", "next", "note", "now", "plan", "suddenly", "then")
_READS = {False: Request(), True: Request(advantage=True)}
_ONLY_DICE = "Give only the dice, such as 2d6+1 or diff 3, or the name of a saved roll."
ANOTHERS = "That die is somebody else's. Roll your own, or write a /line."
SPENT = "Only your latest read in this scene can be written up, and only once. Roll again, or write a /line."


class WhoseLine(Refusal):
    """Several characters could be meant, so the caller must be asked."""


def playable(table: Table, seat: Seat | None) -> list[Character]:
    """The characters that a seat might write a line for, likeliest first."""
    game = table.game
    present = game.on_stage() if game.scene else [c for c in game.cast.values() if c.role == "protagonist"]
    owed = {character.id for character in rounds.owed_at(table)}
    found = [c for c in present if table.plays_character(c) in (None, seat) and not (c.is_out and game.scene)]
    # In free play, whoever has waited longest comes first.
    lines = {id: line.number for id, line in game.scene.latest.items()} if game.scene and not owed else {}
    found.sort(key=lambda c: (c.id not in owed, table.plays_character(c) is None, lines.get(c.id, 0)))
    if not table.state.campaign:
        return found
    waiting = _in_the_wings(table, seat, found)
    return found + waiting if any(table.plays_character(c) == seat for c in found) else waiting + found


def _in_the_wings(table: Table, seat: Seat | None, present: list[Character]) -> list[Character]:
    """In a campaign, those whom a line would bring on: the seat's own, or for want of any the unowned heroes."""
    absent = [c for c in table.game.cast.values() if c not in present and not c.is_out]
    own = [c for c in absent if seat and table.plays_character(c) == seat]
    return own or [c for c in absent if not present and c.role == "protagonist" and not table.plays_character(c)]


def _listed(characters: list[Character]) -> str:
    return text.listed([character.name for character in characters])


@dataclass(frozen=True, slots=True)
class EarlierRoll:
    """A public read that a line is to take. With no fields set, it is the caller's latest."""

    entry: EntryId = 0
    # The read of someone who had no seat is in no journal, so its dice and its scene come from its card.
    dice: tuple[int, ...] = ()
    chapter: ChapterId = 0

    def find(self, table: Table, journal: Journal, seat: Seat | None) -> list[int]:
        """Its dice, if the seat may still write it up."""
        latest, scene = table.roster[seat].rolled if seat else 0, table.game.scene
        if self.dice:
            if latest or not (scene and scene.chapter == self.chapter):
                raise Stale(SPENT)
            return list(self.dice)
        entry = journal.entry(self.entry or latest)
        if entry and entry.seat != seat:
            raise Refusal(ANOTHERS)
        read = read_of(entry.events[-1]) if entry else []
        if not (entry and read and entry.n == latest and scene and scene.chapter == entry.chapter):
            raise Stale(SPENT)
        return read


@dataclass(frozen=True, slots=True)
class WriteLine:
    action: str
    who: Who | None = None
    expect: str = ""
    against: Who | None = None
    advantage: bool = False
    roll: bool = True
    takes: EarlierRoll | None = None
    # The answers to a question: `who` is someone new, and the action names nobody even if it has a colon.
    adds: bool = False
    is_prose: bool = False
    # Notation or difference dice, in place of the read.
    dice: str = ""

    def run(self, action: Action) -> None:
        game = action.state.game
        who, words = self._who_and_what(game)
        words = text.prose("The action", words, limits.BRIEF)
        taken, request = self._taken_dice(action), self._request()
        expect = text.prose("The expectation", self.expect, limits.BRIEF, required=False)
        scene = scenes.begin_in_any_scene(action)
        character = self._character(action, who)
        if character.is_out:
            raise Refusal(f"{character.name} is out for the rest of this scene, and gets no line.")
        target = None if self.against is None else stage.find(game, self.against)
        stage.bring_on(action, character)
        if target and target.id not in scene.stage:
            stage.bring_on(action, stage.find_own(action, target.id))
        if action.table.plays_character(character) is None and character.role == "protagonist":
            if action.seat != action.table.gm:
                action.emit(Claimed(character.id, character.name, action.seat))
                action.take_up(character.owner)
        if character.id in scene.acted and action.state.settings.rounds and character.role != "other":
            rounds.make_way_for_second_line(action, character)
        other = rolls.other(request, action.dice) if self.dice else None
        action.emit(
            LineWritten(
                line=action.state.lines + 1,
                round=rounds.current(action),
                seat=action.seat,
                character=character.id,
                name=character.name,
                action=words,
                expect=expect,
                against=target.id if target else None,
                against_name=target.name if target else None,
                advantage=len(taken) == 2 if taken else request.advantage,
                dice=taken or (roll_read(action.dice, request.advantage) if self.roll and not other else []),
                took=action.player.rolled if taken else 0,
                other=other,
            )
        )
        rounds.end_round_if_over(action)

    def _request(self) -> Request:
        if not self.dice:
            return _READS[self.advantage]
        if self.takes or not self.roll:
            raise Refusal("Those dice would not be rolled. Leave out dice, or leave out roll and last_roll.")
        try:
            request = understand(self.dice, self.advantage)
        except Question as question:
            meant = [each for each in question.readings if not (each.meaning.label or each.meaning.is_private)]
            if not meant:
                raise Refusal(f"I can't read “{text.shortened(self.dice, 40)}” as dice. {_ONLY_DICE}") from None
            readings = [Reading(r.label, replace(self, dice=str(r.meaning), advantage=False)) for r in meant]
            raise Question(f"Which dice does “{text.shortened(self.dice, 40)}” mean?", readings) from None
        if request.label or request.is_private:
            raise Refusal(f"A line's roll is public, and its action is its label. {_ONLY_DICE}")
        return request

    def _taken_dice(self, action: Action) -> list[int]:
        if self.takes is None:
            return []
        if self.advantage or not self.roll:
            raise Refusal("That die has been rolled already, so leave out advantage and roll.")
        return self.takes.find(action.table, action.journal, action.seat)

    def _who_and_what(self, game: Game) -> tuple[Who | None, str]:
        # A typed `who` is deliberate. A form's was chosen for the player, so a name in the action wins.
        if isinstance(self.who, str):
            found = stage.candidates(game, self.who)
            if len(found) == 1 or self.adds or not game.cast:
                return self.who, self.action
            near = [] if found else names.nearest(self.who, game.cast.values())
            raise self._question(Speaker(self.who, self.action, found, near))
        named = None if self.is_prose else speaker(game, self.action.strip())
        if named is None:
            return self.who, self.action
        if len(named.found) == 1:
            return named.found[0].id, named.words
        if not game.cast and not named.name[0].islower() and named.name.lower() not in _SELDOM_NAMES:
            return named.name, named.words
        raise self._question(named, Reading("Keep it as prose", replace(self, is_prose=True)))

    def _question(self, named: Speaker, *more: Reading) -> Question:
        name = text.shortened(named.name, limits.NAME)
        settled = replace(self, action=named.words, is_prose=True)
        readings = [Reading(c.name, replace(settled, who=c.id)) for c in (named.found or named.near)]
        if named.found:
            return Question(f"“{name}” could be {_listed(named.found)}. Which one?", [*readings[:4], *more])
        new = Reading(f"Add {name}", replace(settled, who=named.name, adds=True))
        return Question(f"Nobody here is called “{name}”. Who acts?", [*readings, new, *more])

    def _character(self, action: Action, who: Who | None) -> Character:
        game, table = action.state.game, action.table
        if self.adds and isinstance(who, str):
            is_own = stage.needs_a_character(action) or stage.default_role(game) == "protagonist"
            new = Character(0, text.name(who), "protagonist" if is_own else "other", DEFAULT_RES, DEFAULT_RES)
            return stage.add(action, new if is_own else replace(new, owner=action.seat))
        if who is not None and (game.cast or isinstance(who, int)):
            return stage.find_own(action, who)
        choices = playable(table, action.seat)
        own = [c for c in choices if table.plays_character(c) == action.seat]
        if action.campaign and own:
            # Those off stage are only meant when the caller has nobody on it.
            on_stage = game.on_stage()
            own = [c for c in own if c in on_stage] or own
            choices = [c for c in choices if c in own or (c in on_stage and own[0] in on_stage)]
        is_stranger = not (own or stage.open_scene(game).last_line(action.seat))
        if is_stranger and not any(c.role == "protagonist" for c in choices):
            # A newcomer means themselves, and not whichever encounter happens to be free.
            choices = []
        owed = rounds.owed_at(table)
        likely = [c for c in own if c in owed] or [c for c in choices if c in owed or c in own] or choices
        if len(likely) == 1:
            return likely[0]
        if likely:
            raise WhoseLine(f"Whose line is it? Name {_listed(likely)} with the who option.")
        if theirs := [c for c in game.cast.values() if table.plays_character(c) == action.seat]:
            if len(theirs) > 1:
                raise Refusal(f"None of your characters ({_listed(theirs)}) is active in this scene.")
            return theirs[0]
        name = text.name(who or action.caller.name)
        return stage.add(action, Character(0, name, "protagonist", DEFAULT_RES, DEFAULT_RES, owner=action.seat))


@dataclass(frozen=True, slots=True)
class NextLine:
    """The Next line form: the last line's outcome, a new line, or both."""

    line: WriteLine
    outcome: str = ""
    after: int = 0

    def run(self, action: Action) -> None:
        if self.outcome.strip():
            WriteOutcome(self.outcome, self.after, with_next=bool(self.line.action.strip())).run(action)
        if self.line.action.strip() or not action.entries:
            self.line.run(action)
