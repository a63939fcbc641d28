"""Whether a journal from elsewhere hangs together.

This asks only that play can go on from it. It does not judge the rules, which may have been mended since.
"""

from itertools import islice

from engine.base import fields, text
from engine.events import scene, skirmish
from engine.events.dice import SideRoll
from engine.events.journal import AnyEvent, Entry, Replay
from engine.events.oracles import Consulted, OracleEvent, OracleShared
from engine.events.table import CampaignNamed, InterludeBegan, Seated, SeatTakenUp, SettingsChanged, Signed, Undone
from engine.events.tracks import TrackClosed, TrackMoved, TrackOpened
from engine.model.battle import Battle
from engine.model.state import Game, State

_ASIDES = SideRoll | SettingsChanged | InterludeBegan | CampaignNamed | OracleEvent | skirmish.BattleReported


class Inconsistent(Exception):
    pass


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Inconsistent(otherwise)


class CheckedReplay(Replay):
    def __init__(self) -> None:
        super().__init__()
        # Each entry's chapter and anchor, and each line's entry.
        self._places: dict[int, tuple[int, int]] = {}
        self._lines: dict[int, int] = {}

    def step(self, entry: Entry) -> None:
        _require(entry.place < 2**31 and (self.state.campaign or not entry.place), "it is in no campaign's place")
        self.go_to(entry.place)
        self._check_place(entry)
        try:
            super().step(entry)
        except (LookupError, ValueError) as error:
            raise Inconsistent("it refers to something that is not there") from error
        _require(1 <= entry.seat <= self.state.seats, "nobody has its seat")
        if entry.kind == "play":
            self._check_chapter(entry, self.before)
            _check_cast(self.state, entry)
            if (battle := self.state.game.battle) and battle.revision == entry.n:
                _check_battle(battle, self.state.seats)
        elif entry.kind == "undo" and self.state.campaign:
            _check_names(self.state.game)
        _require((self.state.settings.gm or 0) <= self.state.seats, "nobody has the game master's seat")
        state, scene_now = self.state, self.state.game.scene
        counts = state.entry, state.seats, state.characters, state.lines, state.scenes, state.battles
        _require(max(*counts, scene_now.round if scene_now else 0) < 2**31, "a number in it is far too large")
        self._places[entry.n] = (entry.chapter, entry.anchor)

    def fold(self, entry: Entry, event: AnyEvent) -> None:
        self._check_event(entry, event)
        super().fold(entry, event)

    def _check_place(self, entry: Entry) -> None:
        _require(entry.n > self.state.entry, "it is out of order")
        _require(entry.events or entry.kind == "play", "it has no events")
        _require(1 <= entry.anchor <= entry.n and entry.chapter <= entry.n, "it points forwards")
        # Only descriptions and declarations come several to an entry.
        worded = (e for e in entry.events if e.PROSE and not isinstance(e, scene.Described | skirmish.Declared))
        _require(len(list(islice(worded, 3))) < 3, "it holds several plays")
        if entry.anchor != entry.n:
            _require(self._places.get(entry.anchor) == (entry.chapter, entry.anchor), "it amends the wrong entry")
        if entry.kind == "undo":
            mark = entry.first(Undone)
            _require(mark and self.state.undoable and self.earlier[-1][0] == mark.entry, "it undoes the wrong play")
            _require(mark and self._places[mark.entry] == (entry.chapter, entry.anchor), "it is out of place")
            _require(sum(isinstance(event, Undone) for event in entry.events) == 1, "it undoes two plays")
        elif entry.kind == "aside":
            _require(entry.anchor == entry.n, "it is out of place")
            opens = entry.first(InterludeBegan) is not None
            _require(opens == (entry.chapter == entry.n), "it opens the wrong interlude")
            _require(
                opens or entry.chapter in (0, self.state.interlude, *self.state.game.chapters()),
                "its scene is not open",
            )

    def _check_chapter(self, entry: Entry, before: Game) -> None:
        opened = self.state.game.chapters().keys() - before.chapters().keys()
        starts = sum(isinstance(event, scene.SceneStarted | skirmish.BattleSetUp) for event in entry.events)
        _require(starts == len(opened) == (entry.chapter == entry.n), "it opens the wrong scene or battle")
        is_open = entry.chapter in (0, entry.n, self.state.interlude, *before.chapters())
        _require(is_open or entry.anchor != entry.n, "its scene or battle is not open")

    def _check_event(self, entry: Entry, event: AnyEvent) -> None:
        state, game = self.state, self.state.game
        kind = "undo" if isinstance(event, Undone) else "aside" if isinstance(event, _ASIDES) else "play"
        _require(
            isinstance(event, Seated | Signed) or kind == entry.kind,
            f"{event.type} does not belong in it",
        )
        _require(not any(map(text.is_blank, _names_in(event))), "a name or a title in it is blank")
        match event:
            case Seated():
                _require(event.seat > state.seats, "a seat is out of order")
            case InterludeBegan():
                _require(state.interludes < event.number < 2**31, "an interlude is out of order")
            case SeatTakenUp():
                _require(
                    all(0 < seat <= state.seats for seat in (event.seat, event.heir)), "nobody has the seat taken up"
                )
                _require(len(game.heirs) < fields.CAST, "too many seats are taken up")
            case scene.SceneStarted():
                _require(event.number > state.scenes, "a scene is out of order")
            case scene.CharacterAdded():
                _require(event.character.id and event.character.id not in game.cast, "a character is added twice")
            case scene.CharacterEdited():
                _require(event.character.id == event.was.id and event.was.id in game.cast, "it edits nobody")
            case scene.LineWritten():
                _require(event.line > state.lines and entry.anchor == entry.n, "a line is out of order")
                _require(game.scene and game.scene.chapter == entry.chapter, "its line is in the wrong scene")
                _require(
                    entry.first(scene.LineWritten) is event and event.seat == entry.seat,
                    "its line is misfiled",
                )
                self._lines[event.line] = entry.n
            case scene.LineRolled() | scene.Rerolled() | scene.OutcomeWritten():
                _require(
                    self._lines.get(event.line) == entry.anchor != entry.n,
                    "it amends a line that is not there",
                )
            case scene.Reworded():
                _require(self._places.get(event.entry) == (entry.chapter, entry.anchor), "it edits nothing")
            case skirmish.BattleSetUp():
                _require(event.number > state.battles, "a battle is out of order")
                _check_rows(event.rows)
                _require(event.rows or event.pace != "planned", "a tabletop is planned")
            case skirmish.BattleEvent():
                is_open = game.battle and game.battle.chapter == entry.chapter and not game.battle.result
                _require(is_open and entry.anchor == entry.n, "its battle is not open")
                assert game.battle
                _check_battle_event(game.battle, event)


def _names_in(event: AnyEvent) -> list[str]:
    match event:
        case scene.SceneStarted(title=title) | scene.SceneRenamed(title) | CampaignNamed(title):
            return [title]
        case scene.CharacterAdded(character) | scene.CharacterEdited(character):
            return [character.name]
        case TrackOpened(track) | TrackMoved(track) | TrackClosed(track):
            return [track.name]
        case OracleShared() | Consulted():
            return [event.name]
        case skirmish.BattleSetUp():
            return [event.title, *(side.name for side in event.sides)]
        case skirmish.Mustered(troop):
            return [troop.name]
        case skirmish.SideChanged(side=side):
            return [side.name]
    return []


def _check_rows(rows: tuple[str, ...]) -> None:
    _require(
        not rows or (len(rows) > 1 and len(rows[0]) > 1 and len(set(map(len, rows))) == 1),
        "its board is ragged",
    )


def _check_battle_event(battle: Battle, event: skirmish.BattleEvent) -> None:
    size = len("".join(battle.rows)) or 1
    if isinstance(event, skirmish.TroopEvent):
        _require(event.troop in battle.troops, "it names a troop that is not there")
    if isinstance(event, skirmish.ModelEvent):
        _require(event.model in battle.models, "it names a model that is not there")
    match event:
        case skirmish.Mustered():
            _require(all(model.troop == event.troop.id for model in event.models), "a model is in the wrong troop")
        case skirmish.Painted():
            _require(list(map(len, event.rows)) == list(map(len, battle.rows)), "it changes the board's size")
        case skirmish.Moved():
            _require(battle.rows and max(event.start, event.to) < size, "a move is off the board")
        case skirmish.Adjusted():
            _require(event.at < size, "a model is off the board")
        case skirmish.TurnBegan():
            _require(event.tokens.keys() <= {troop.id for troop in battle.surviving()}, "a dead troop has tokens")
        case skirmish.PlansRevealed():
            _require(battle.rows and all((each.square or 0) < size for each in event.orders), "a plan is off the board")
        case skirmish.PaceChanged():
            _require(battle.rows and not battle.turn, "its pace is changed too late")
        case skirmish.DeclarationDue():
            _require(event.troop in battle.stores, "no magic is stored")
        case skirmish.Declared() if event.spell != "words":
            _require(
                event.target in (battle.models if event.spell == "bolt" else battle.troops),
                "a spell has no target",
            )


def _check_names(game: Game) -> None:
    _require(len({c.name for c in game.cast.values()}) == len(game.cast), "two characters share a name")


def _check_cast(state: State, entry: Entry) -> None:
    game = state.game
    ids = game.cast.keys() if entry.chapter == entry.n else {event.about() or 0 for event in entry.events}
    for character in filter(None, map(game.cast.get, ids)):
        _require(character.res <= character.max_res > 0, f"{character.name}'s Res is out of range")
        _require((character.owner or 0) <= state.seats, f"nobody has the seat that plays {character.name}")
        _require(
            max(character.described, character.portrayed) <= entry.n, f"{character.name}'s description is not there"
        )
    _require(len(game.tracks) <= fields.TRACKS, "too many tracks are open")
    _require(len(game.cast) <= fields.CAST, "the cast is too large")
    if entry.first(scene.CharacterAdded) or entry.first(scene.CharacterEdited):
        _check_names(game)
    if game.scene:
        stage = game.scene.stage
        _require(len(set(stage)) == len(stage) <= fields.STAGE, "the stage is overfull")
        _require(game.cast.keys() >= {*stage, *game.scene.latest}, "somebody on stage is not in the cast")


def _check_battle(battle: Battle, seats: int) -> None:
    _require(battle.sides[0].name != battle.sides[1].name, "its two sides share a name")
    _require(
        len(battle.mustered()) <= fields.TROOPS and len(battle.models) <= fields.MODELS,
        "the battle is too large",
    )
    players = [side.player for side in battle.sides] + [troop.player for troop in battle.troops.values()]
    _require(max(filter(None, players), default=0) <= seats, "nobody has the seat that plays a side")
    _require(
        all(battle.models_of(troop.id) and troop.shields for troop in battle.mustered()),
        "a troop has no models",
    )
    marks = "".join(battle.rows) or "."
    for model in battle.models.values():
        troop = battle.troops[model.troop]
        _require(
            model.side == troop.side and model.shields <= troop.shields,
            f"model {model.number} is not its troop's",
        )
        _require(max(model.at, model.home) < len(marks), f"model {model.number} is off the board")
    squares = [model.at for model in battle.models.values() if model.shields and battle.rows]
    _require(len(set(squares)) == len(squares), "two models share a square")
    _require(all(marks[square] != "#" for square in squares), "a model is in a wall")
    if not battle.result:
        standing = {troop.id for troop in battle.surviving()}
        acting = {*battle.stores, *(troop for troop, _ in battle.bag)}
        acting |= {due.troop for due in (battle.token, battle.declaration) if due}
        _require(acting <= standing, "a dead troop is still in play")
        _require(not battle.turn or (battle.living(0) and battle.living(1)), "a beaten side fights on")
        _require(battle.turn <= battle.turns - (not battle.in_turn), "it is past the last turn")
        _require(
            not battle.token or all(n in battle.models for n in battle.token.waiting),
            "a missing model is to act",
        )
