"""What players do in an adventure, beside writing its lines."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.base import limits, text, too_long
from engine.base.ids import CharacterId
from engine.base.language import N_, tr
from engine.base.refusal import Refusal, Stale
from engine.events import adventures as events
from engine.events.scene import ResChanged
from engine.events.tracks import TrackClosed
from engine.hosting.adventures import course, drawing, steps
from engine.hosting.adventures.seeds import premise_at
from engine.hosting.adventures.sizes import Party, third_of
from engine.hosting.adventures.steps import Step
from engine.model.adventure import SHORT, Adventure, Genre
from engine.play import tracks
from engine.play.chapters import current_chapter
from engine.play.consent import require_may_act_for
from engine.play.transaction import Transaction
from engine.rules.scene import rounds, stage
from engine.rules.scene.cast import AddCharacter, EditCharacter
from engine.rules.scene.opening import hero_of
from engine.rules.scene.prose import Narrate, WriteOutcome
from engine.rules.scene.recall import recall
from engine.rules.scene.scenes import MAY_NOT_START, EndScene, StartScene, require_director

_MAY_NOT_CHOOSE = N_("Only {name} or a moderator can choose that.")
MOVED_ON = N_("The adventure has moved on since, so nothing was changed.")
NO_ADVENTURE = N_("There is no adventure here. Start one with /adventure start.")


def _require_may_choose(tx: Transaction, refusal: str) -> None:
    """Lets a player or the game master choose for the party. A moderator who is neither is asked first, and named."""
    require_director(tx, refusal)
    if not (tx.is_player or tx.seat == tx.table.gm):
        require_may_act_for(tx, tx.table.keeper, tr("You don’t play in this adventure."))


def _require_step(tx: Transaction, *wanted: Step) -> None:
    if steps.step_of(tx.table, tx.now) not in wanted:
        raise Stale(tr(MOVED_ON))
    _require_may_choose(tx, _MAY_NOT_CHOOSE)


@dataclass(frozen=True, slots=True)
class Begin:
    """Starts an adventure in a new scene. `hero` is for a caller who has none, and `tag` replaces their hero's."""

    goal: str
    threat: str
    genre: Genre = "any"
    premise: int = 0
    length: int = SHORT
    hero: str = ""
    tag: str = ""

    def run(self, tx: Transaction) -> None:
        game = tx.state.game
        if game.adventure and not game.adventure.ending:
            raise Stale(tr("There is an adventure here already. See it with /adventure show, or use /adventure end."))
        if game.scene:
            # Otherwise a newcomer could join and end other people's scene in one tap.
            require_director(tx, MAY_NOT_START)
        goal = text.one_line(too_long.TITLE, self.goal, limits.TITLE)
        premise = premise_at(self.genre, self.premise)
        number = self.premise if premise and premise.goal == goal else 0
        # Someone who has written over an offer's goal has not chosen its genre.
        genre = "any" if premise and not number else self.genre
        adventure = Adventure(goal, 0, tx.state.place, genre, self.length, number)
        self._bring_hero(tx)
        opening = drawing.first(adventure, tx.dice)
        StartScene(opening.title).run(tx)
        if own := hero_of(tx.table, tx.seat):
            stage.bring_on(tx, own)
        tracks.open_track(
            tx, self.threat, "clock", size=Party.of(steps.heroes(game)).clock(self.length), is_silent=True
        )
        threat = game.tracks[tx.state.entry]
        if threat.kind != "clock":
            raise Refusal(tr("A threat needs a clock of its own. Give it another name."))
        tx.emit(events.GoalSet(goal, threat.name))
        tx.emit(events.AdventureMoved(replace(adventure, threat=threat.id)))
        course.raise_obstacle(tx, opening)

    def _bring_hero(self, tx: Transaction) -> None:
        own = hero_of(tx.table, tx.seat)
        if own and self.tag and self.tag != own.tag:
            EditCharacter(own.id, tag=self.tag).run(tx)
        elif self.hero and not own:
            AddCharacter(self.hero, role="protagonist", tag=self.tag).run(tx)


@dataclass(frozen=True, slots=True)
class Pay:
    line: int
    character: CharacterId
    way: Literal["res", "threat"]

    def run(self, tx: Transaction) -> None:
        game = tx.state.game
        unpaid = steps.unpaid_reads(game) if steps.here(tx.table) else []
        read = next((each for each in unpaid if each.line == self.line), None)
        if read is None or self.way not in steps.ways_to_pay(game, read):
            raise Stale(tr("That price has been settled, so nothing was changed."))
        stage.find_for_deed(tx, read.character, tr("This pays their price."))
        line = recall(tx.journal, read.line).entry
        tx.begin(line.chapter, anchor=line.n)
        course.pay(tx, read, self.way)


@dataclass(frozen=True, slots=True)
class AnswerThreat:
    """Says what the threat does. With no words, its question is passed over."""

    words: str = ""

    def run(self, tx: Transaction) -> None:
        if self.words.strip():
            # Someone else may have answered first, and these words are still wanted.
            Narrate(self.words).run(tx)
            return
        _require_step(tx, "threat")
        tx.begin(current_chapter(tx))
        course.change(tx, question="")


def _tell(tx: Transaction, words: str) -> None:
    """Writes what has happened as the outcome of the scene's last line, or as narration if that has one."""
    scene = tx.state.game.scene
    last = scene.last_line() if scene else None
    if not words.strip():
        return
    if last and not any(each.text is not None for each in recall(tx.journal, last.number).consequences):
        WriteOutcome(words, last.number).run(tx)
    else:
        Narrate(words).run(tx)


@dataclass(frozen=True, slots=True)
class MoveOn:
    """Leaves an obstacle that has been overcome."""

    words: str = ""

    def run(self, tx: Transaction) -> None:
        _require_step(tx, "won")
        _tell(tx, self.words)
        tx.begin(current_chapter(tx))
        course.leave_obstacle(tx, "overcome")


@dataclass(frozen=True, slots=True)
class TryAgain:
    words: str = ""

    def run(self, tx: Transaction) -> None:
        game = tx.state.game
        _require_step(tx, "beaten")
        _tell(tx, self.words)
        tx.begin(current_chapter(tx))
        for hero in steps.heroes(game):
            if hero.is_out:
                tx.emit(ResChanged(hero.id, hero.name, 1, 1, None))
        course.move_threat(tx, third_of(steps.threat_of(game).size))
        rounds.end_round_if_over(tx)


@dataclass(frozen=True, slots=True)
class GiveUpScene:
    # The obstacle that a button was made for.
    obstacle: CharacterId

    def run(self, tx: Transaction) -> None:
        _require_step(tx, "line", "price", "threat", "beaten")
        obstacle = steps.obstacle_of(tx.state.game)
        if obstacle is None or obstacle.id != self.obstacle:
            raise Stale(tr(MOVED_ON))
        course.require_sure_of_giving_up(tx, obstacle)
        tx.begin(current_chapter(tx))
        if course.current(tx).is_finale:
            course.end(tx, "defeat")
            EndScene().run(tx)
        else:
            course.leave_obstacle(tx, "given up")


@dataclass(frozen=True, slots=True)
class ChooseRest:
    rests: bool

    def run(self, tx: Transaction) -> None:
        game = tx.state.game
        _require_step(tx, "rest")
        tx.begin(current_chapter(tx))
        course.change(tx, may_rest=False)
        if self.rests:
            for hero in steps.heroes(game):
                if hero.res < hero.max_res:
                    tx.emit(ResChanged(hero.id, hero.name, hero.max_res - hero.res, hero.max_res, None))
            course.move_threat(tx, Party.of(steps.heroes(game)).rest)
            rounds.end_round_if_over(tx)


@dataclass(frozen=True, slots=True)
class OpenScene:
    """Starts the next scene: one of those on offer, or with a `title` the players' own."""

    # How many scenes had begun when this was offered.
    after: int
    choice: int = 0
    title: str = ""
    obstacle: str = ""

    def run(self, tx: Transaction) -> None:
        _require_step(tx, "opening")
        adventure = course.current(tx)
        if adventure.scenes != self.after or self.choice >= len(adventure.openings):
            raise Stale(tr(MOVED_ON))
        opening = adventure.openings[self.choice]
        if self.title:
            title = text.one_line(too_long.TITLE, self.title, limits.TITLE)
            opening = drawing.own(title, text.one_line(too_long.NAME, self.obstacle, limits.NAME, required=False))
        party = steps.heroes(tx.state.game)
        StartScene(opening.title, rest=False).run(tx)
        for hero in party:
            stage.bring_on(tx, hero)
        course.raise_obstacle(tx, opening)


@dataclass(frozen=True, slots=True)
class Finish:
    """Ends an adventure whose finale is decided."""

    outcome: str = ""
    epilogue: str = ""
    # A question that is kept open, for a sequel to start from.
    unanswered: str = ""

    def run(self, tx: Transaction) -> None:
        _require_step(tx, "epilogue")
        _tell(tx, self.outcome)
        tx.begin(current_chapter(tx))
        course.end(tx, steps.ending_now(tx.state.game))
        if self.unanswered.strip():
            tracks.open_track(tx, self.unanswered, "question", is_silent=True)
        if self.epilogue.strip():
            Narrate(self.epilogue).run(tx)
        EndScene().run(tx)


@dataclass(frozen=True, slots=True)
class Abandon:
    """Stops an adventure where it is. Its scene goes on as free play."""

    def run(self, tx: Transaction) -> None:
        game = tx.state.game
        if not game.adventure or game.adventure.ending:
            raise Refusal(tr(NO_ADVENTURE))
        _require_may_choose(tx, N_("Only {name} or a moderator can end this adventure."))
        if steps.here(tx.table) is None:
            self._from_elsewhere(tx)
            return
        if game.fight:
            raise Refusal(tr("This scene is on the map. Finish its battle first, or break it off with /skirmish end."))
        tx.begin(current_chapter(tx))
        course.end(tx, "abandoned")
        tx.emit(events.AdventureMoved(None))

    def _from_elsewhere(self, tx: Transaction) -> None:
        """Ends an adventure whose thread may be gone. Its obstacle stays in that thread's scene."""
        tx.begin(current_chapter(tx))
        tx.emit(TrackClosed(steps.threat_of(tx.state.game), is_silent=True))
        tx.emit(events.AdventureEnded("abandoned", course.current(tx).goal))
        tx.emit(events.AdventureMoved(None))
