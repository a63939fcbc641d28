"""Reading a named game's numbers and rule words, wherever they stand in the text. What is left over is the label."""

import re
from dataclasses import dataclass
from functools import cache

from engine.base.language import N_, tr, tr_name
from engine.base.patterns import lazy
from engine.base.refusal import Refusal
from engine.base.rule_words import meaning, normal, word_for
from engine.base.text import shortened
from engine.dice.game_words import TARGET, Rule, Said, as_pattern
from engine.dice.modifiers import EDGE, NO_EDGE, is_advantage
from engine.dice.named import GameRoll
from engine.dice.quantities import is_quantity
from engine.dice.scanner import MINUS, NUMBER_WORD, PLUS, THE, TIMES, D, number, value_of

Span = tuple[int, int]
# Where the name is, in text that only has a sign of its game.
NO_NAME = (0, 0)

_SPELLED = lazy(rf"(?<![\w'-]){NUMBER_WORD}")
_NUMBER = lazy(r"(-?)\s*([0-9]+)")
_END = r"(?![^\W_]|(?<=\w)')"
# As in "with a bonus die". These words go out of the label with the rule that they lead.
_LEAD = rf"(?:(?:{word_for('with')}|w/|and|at|using|as|plus)\s+)?(?:(?:an?|einem|un|um)\s+)?"
_POOL = rf"(?:\s*(?:{D}\s*(?P<sides>[0-9]+)s?|d|{word_for('dice')}(?!(?<=de)\s+[a-z])|%))?"
_SHARED = (
    rf"(?P<plain>{NO_EDGE})",
    rf"(?P<edge>{_LEAD}{EDGE})",
    rf"(?P<times>^\s*[0-9]+\s*[#x]|[0-9]+\s*{TIMES}{_END}|x[0-9]+\b|(?<=[0-9]\s)twice|twice(?!\s+[a-z]))",
    # The hyphen of "AK-47" is no minus, but that of "cool-1" is.
    rf"(?P<number>(?:(?:with\s+)?(?P<plus>\+(?:\s*[a-z]{{3,}}(?=\s+[0-9]+\b(?!\s*dice)))?"
    rf"|{PLUS}\b|adds?\b|and(?=\s+[0-9]+\s*(?:$|[,.])))\s*"
    rf"|(?P<minus>(?<![a-z])-|-(?=[0-9]\b)|{MINUS}\b)\s*)?"
    rf"(?P<digits>[0-9]+){_POOL}(?![^\W_]|[!<>=]+[0-9]|(?<=d6)!|(?<=d10)!))",
    rf"(?P<dice>(?:[-+]\s*)?[0-9]*{D}(?:[0-9]+|%|f\b)\S*)",
    r"(?P<word>\w+(?:'\w+|-(?![0-9]\b)\w+)*)",
)
_NO_TARGET = Rule(TARGET, instead=N_("That game has no number to reach, so leave it out."))
_NO_OTHER_RULE = Rule(
    f"(?:drop|take|{word_for('keep', 'drop')})(?:ping|ing)? (?:the )?(?:# )?(?:{word_for('highest', 'lowest')})(?: #)?"
    "|(?:keep|drop) (?:the )?(?:best|worst|high|low)(?! [a-z])|[kd][hl]#|k[hl]"
    "|re-?roll(?:ing)?(?: (?:#'?s?|ones))?|(?:explod(?:e|es|ing)|acing)(?: dice|(?! [a-z]))",
    instead=N_("Leave it out, or type plain dice, as in 3d6 drop lowest."),
)
_IN_A_SENTENCE = lazy(rf"\b(?:(?!an?\b|[io]\b|die\b){THE}|him|them|it|too|very|not|no|without)\s+$")
_FIRST_NUMBER = lazy(
    rf"[\s:,]*([0-9])(?=\s+[^\W\d])(?!\s*(?:{D}\s*[0-9f]|d\b|{word_for('dice')}\b|{TIMES}|fate|fudge))"
)
_FIRST_WORD = lazy(r"[\s:,]*([a-z]+)")
_AS_DAMAGE = lazy(r"\s*[-+]\s*[0-9]+\b(?!\s*d)|\s+(?:damage|dmg|slashing|piercing)")
_DICE = lazy(rf"(?<![^\W\d]){D}[0-9]")
_A_TERM = lazy(r"\s*[-+][0-9]")
_EDGE = lazy(EDGE)
_PADDING = lazy(" +")
_A_WORD_FOLLOWS = lazy(r"\s*[^\W\d]")
_FILLERS = meaning("roll") | meaning("with") | {"a", "and", "at", "in", "of", "for", "please", "pool", "skill"}
_EDGES = " ,:;.-–—/"
_EMPTY_BRACKETS = lazy(r"[(\[][\s,]*[)\]]")
_LOOK_BACK = 24


@dataclass(frozen=True, slots=True)
class GameRead:
    roll: GameRoll
    repeats: int
    label: str
    is_named: bool


def _rules(game: type[GameRoll]) -> tuple[Rule, ...]:
    return (*game.RULES, _NO_TARGET, _NO_OTHER_RULE)


@cache
def tokens_of(game: type[GameRoll]) -> re.Pattern[str]:
    """Matches the next rule, number or word. The group of a game's own rule is named after its place in the list."""
    own = (as_pattern(rule.words) for rule in _rules(game))
    rules = "|".join(f"(?P<rule{at}>{words})" for at, words in enumerate(own))
    return re.compile("|".join([rf"(?<![^\W\d]){_LEAD}(?:{rules}){_END}", *_SHARED]))


def in_digits(plain: str) -> str:
    """The text with digits for its number words. Each character keeps its position."""
    return _SPELLED.sub(lambda found: str(value_of(found[0])).ljust(len(found[0])), plain)


class _OtherDice(Exception):
    """The text has dice of its own, and the game's name is part of their label."""


class _Reader:
    def __init__(self, game: type[GameRoll], typed: str, name: Span) -> None:
        self.game = game
        self.typed = typed
        self.name = name
        self.plain = in_digits(normal(typed))
        self.said = Said()
        self.edge = 0
        self.repeats = 1
        # What has been read, and so is no part of the label.
        self.taken = [name]
        self.refused: list[tuple[str, Rule]] = []
        self.is_everyday = " ".join(normal(typed)[slice(*name)].split()) in game.EVERYDAY_NAMES
        self.is_first = _FILLERS.issuperset(self.plain[: name[0]].split())
        self.has_digits = False

    def read(self) -> None:
        tokens = tokens_of(self.game)
        for start, end in ((self.name[1], len(self.plain)), (0, self.name[0])):
            start = self._after_first_number(start) if start else start
            for token in tokens.finditer(self.plain[:end], start):
                self._read_token(token)

    def _after_first_number(self, start: int) -> int:
        """Take a number that follows the name, so that "coc 5 bonus" is not five bonus dice."""
        found = _FIRST_NUMBER.match(self.plain, start)
        if not found or self.game.HAS_KINDS_OF_DICE:
            return start
        self.said.number = number(found[1])
        self._take(found.span())
        return found.end()

    def _read_token(self, token: re.Match[str]) -> None:
        kind = token.lastgroup or ""
        if kind.startswith("rule"):
            self._read_rule(_rules(self.game)[int(kind.removeprefix("rule"))], token, kind)
        elif kind == "number":
            self._read_number(token)
        elif kind == "edge":
            self.edge += 1 if is_advantage(_EDGE.findall(token[0])[-1]) else -1
            self._take(token.span())
        elif kind == "times":
            digits = _NUMBER.search(token[0])
            self.repeats *= number(digits[2]) if digits else 2
            self._take(token.span())
        elif kind == "dice":
            self._refuse_dice(token)

    def _read_rule(self, rule: Rule, token: re.Match[str], group: str) -> None:
        words = shortened(self.typed[token.start(group) : self._whole(token.end())].strip(), 30)
        digits = _NUMBER.search(token[group]) if "#" in rule.words else None
        if rule.key and not (digits or rule.is_label_too) and self._is_in_a_sentence(token.start()):
            # "Walk along the edge" may not be the rule, and to guess wrong would roll other dice.
            rule = Rule(rule.words, instead=N_("To use it, put it straight after the roll, such as {example}."))
        if rule.instead:
            self.refused.append((words, rule))
        elif rule.key:
            times = number(digits[2]) * (-1 if digits[1] else 1) if digits else 1
            self.said.values.setdefault(rule.key, []).append(rule.value * times)
            self.said.words[rule.key] = words
            if (
                rule.key == "target"
                and (self.said.has_a_number or self.said.has("sides"))
                and _A_TERM.match(self.plain, token.end())
            ):
                instead = N_("Put the difficulty last, so that I know which number to change.")
                self.refused.append((words, Rule("", instead=instead)))
        if not rule.is_label_too:
            self._take(token.span())

    def _read_number(self, token: re.Match[str]) -> None:
        start, end = token.span("digits")
        is_signed = bool(token["plus"] or token["minus"])
        if token["sides"] and (number(token["sides"]) != self.game.POOL_OF or self._is_damage(token)):
            self._refuse_dice(token)
            return
        if is_signed and not self._is_in_a_sentence(token.start()):
            self.said.modifiers.append(number(token["digits"]) * (-1 if token["minus"] else 1))
        elif not is_signed and self._is_the_games_number(token):
            self.said.number = number(token["digits"])
        elif not is_signed and self._follows_what_was_read(start) and not _A_WORD_FOLLOWS.match(self.plain, end):
            self.refused.append((self.typed[start:].split()[0], Rule("", instead=N_("Say what that number is for."))))
        else:
            return
        self.has_digits |= is_signed or self.typed[start].isdigit()
        self._take(token.span())

    def _is_the_games_number(self, token: re.Match[str]) -> bool:
        start, end = token.span("digits")
        if self.said.number is not None or (self.said.modifiers and not self.game.POOL_OF):
            return False
        if self._follows_what_was_read(start) or token.end() > end:
            return True
        if is_quantity(self.plain, start, end):
            return False
        if self.typed[start].isdigit():
            return True
        # "Help the little one" and "take one for the team" have no number in them.
        return token["digits"] != "1" and not _A_WORD_FOLLOWS.match(self.plain, end)

    def _is_damage(self, token: re.Match[str]) -> bool:
        """Whether these are some other game's dice, as in "blades 2d6+3"."""
        return self.is_everyday and bool(_AS_DAMAGE.match(self.plain, token.end()))

    def _refuse_dice(self, token: re.Match[str]) -> None:
        has_begun = self.said.has_a_number or self.said.values or token[0].startswith(("+", "-"))
        if self.name == NO_NAME or not has_begun:
            raise _OtherDice
        instead = N_("Roll other dice apart, as in {example}; d4.")
        self.refused.append((shortened(self.typed[slice(*token.span())], 30), Rule("", instead=instead)))

    def _take(self, span: Span) -> None:
        self.taken.append((span[0], self._whole(span[1])))

    def _whole(self, end: int) -> int:
        """Where something ends in the typed text, in which a number word is longer than the digits for it."""
        padding = _PADDING.match(self.plain, end)
        return end + len(self.typed[end : padding.end()].rstrip()) if padding else end

    def _follows_what_was_read(self, start: int) -> bool:
        end = self.taken[-1][1]
        return end <= start and not self.plain[end:start].strip(_EDGES)

    def is_meant_as_a_game(self) -> bool:
        """Whether anything shows that an everyday name is the game's, and no part of "savage blow d8+3"."""
        end = self.name[1]
        first = _FIRST_WORD.match(self.plain, end)
        if first and first[1] in self.game.TRAITS.split():
            return True
        is_beside = any(end <= start and not self.plain[end:start].strip(_EDGES) for start, _ in self.taken[:2])
        if _DICE.search(self.plain):
            return is_beside and self.is_first
        return is_beside or self.has_digits

    def has_enough(self) -> bool:
        """Whether a number or a rule was read, without which "face danger" only says what a roll is for."""
        return self.said.has_a_number or bool(self.said.values)

    def _is_in_a_sentence(self, start: int) -> bool:
        return bool(_IN_A_SENTENCE.search(self.plain, max(start - _LOOK_BACK, 0), start))

    def label(self) -> str:
        pieces = []
        at = 0
        for start, end in [*sorted(self.taken), (len(self.typed), len(self.typed))]:
            piece = self.typed[at:start].strip(_EDGES)
            piece = piece.removesuffix(" with") if start < len(self.typed) else piece
            if not _FILLERS.issuperset(normal(piece).split()):
                pieces.append(piece)
            at = end
        label = " ".join(pieces)
        label = _EMPTY_BRACKETS.sub("", label).replace("( ", "(").replace(" )", ")").strip()
        return label if label.strip("!?") else ""

    def require_nothing_refused(self) -> None:
        numbers = len(self.said.modifiers) + (self.said.number is not None) + self.said.has("sides")
        for words, rule in self.refused:
            if not (rule.names_a_modifier and numbers > 1):
                sentences = (
                    tr("I can’t roll “{words}” in {game}.", words=words, game=tr_name(self.game.GAME)),
                    tr(rule.instead, example=self.game.EXAMPLE),
                    tr("If it only says what the roll is for, put it after a #."),
                )
                raise Refusal(" ".join(sentences))


def read_game(
    game: type[GameRoll], typed: str, name: Span, advantage: bool = False, *, is_named: bool = True
) -> GameRead | None:
    """The roll that some text asks for, given where the game's name is. None if that name is only part of a label.

    Raises a Refusal for a word of the game's that can't be applied.
    """
    reader = _Reader(game, typed, name)
    try:
        reader.read()
    except _OtherDice:
        return None
    label = reader.label()
    if label and reader.is_everyday and not reader.is_meant_as_a_game():
        return None
    if label and (name == NO_NAME or not reader.is_first) and not reader.has_enough():
        return None
    reader.require_nothing_refused()
    roll = game.of(reader.said)
    if roll is None:
        if label and (reader.is_everyday or name == NO_NAME):
            return None
        raise Refusal(tr("For {game}, type a roll like {example}.", game=tr_name(game.GAME), example=game.EXAMPLE))
    edge = reader.edge + advantage
    for _ in range(abs(edge)):
        roll = roll.with_edge(edge > 0)
    return GameRead(roll, reader.repeats, label, is_named)
