"""Dice notation, parsed by recursive descent as far as it goes.

The `d20` package would not do, since it reads 2D6+1 as 2 and cannot be given a random source.

roll    := [number "#"] (game | sum) tail*
tail    := check | number "times" | modifier | ("+" | "-") product
check   := (comparison | "vs" | "dc") sum
sum     := product (("+" | "-") product)*
product := factor (("*" | "/" | "%") factor)*
factor  := ("+" | "-")* (pool | number | [function] "(" sum ")" | "{" sum ("," sum)* "}" [keep or drop] [target])
pool    := [count] "d" sides (modifier | target)*
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from typing import Literal

from engine.base import limits, out_of_range
from engine.base.language import tr
from engine.base.patterns import compile_at_start, lazy
from engine.base.refusal import Refusal
from engine.base.rule_words import word_for
from engine.dice import modifiers, under
from engine.dice.expression import (
    Bracketed,
    Check,
    Constant,
    Expression,
    Function,
    Group,
    Negated,
    Notation,
    Operation,
    main_pool,
    with_pool,
)
from engine.dice.games import listing
from engine.dice.pool import Condition, Pool, Sides, faces_of, meets
from engine.dice.quantities import AGAINST_THINGS
from engine.dice.scanner import (
    AGAINST,
    COMPARISON,
    MINUS,
    NUMBER_WORD,
    NUMERAL,
    OWN_D,
    PHRASE_END,
    PLUS,
    TIMES,
    WORD_END,
    D,
    Scanner,
    comparison,
    number,
    require_length,
    value_of,
)

DEPTH = 20
FUNCTION = r"(?:floor|ceil|round|abs|min|max)\("

_REPEATS = lazy(r"\s*([0-9]+)\s*#")
_POOL = lazy(rf"\s*([0-9]*)\s*{D}(?:\s*([0-9]+|%|f)(?:(?<=f)(?:\.2|ate|udge))?|{WORD_END}(?!(?<=w)/))")
_NUMBER_WORD = lazy(rf"\s*({NUMBER_WORD})")
_NUMBER = lazy(r"\s*([0-9]+)")
_DECIMAL = lazy(r"\s*([0-9]{0,6}\.[0-9]{1,6})(?![0-9])")
_SIGN = lazy(r"\s*([+-])")
# In "d20 - stealth", the dash only introduces a label.
_LABEL = rf"-?\s+(?:(?!{FUNCTION}|{D}\s*[0-9%]|df\b)[^\W\d_]|[0-9]+(?:st|nd|rd|th)\b)"
_ADD = lazy(rf"\s*(?:(\+|-(?!{_LABEL}))|(?:({PLUS})|{MINUS})(?=\s*{D}?[0-9]|\s+{NUMBER_WORD}))")
_MULTIPLY = lazy(r"\s*(\*(?!\*)|//?|%(?=\s*[0-9(]))")
_OPEN = lazy(rf"\s*({FUNCTION}|[({{])")
_COMMA = lazy(r"\s*,(?!\s*\))")
_CLOSE = {False: re.compile(r"\s*(?:,\s*)?\)"), True: re.compile(r"\s*\}")}
_SELECT = lazy(rf"\s*(kh|kl|km|dh|dl|ph|pl|k|d(?=[0-9])){WORD_END}([0-9]+)?")
_TARGET = lazy(rf"\s*(?:(>>|<<|tl?(?=[0-9]))|{COMPARISON})\s*([0-9]+)|\s+([0-9]+)\+(?!\s*(?:[0-9(]|d[0-9]))")
# "Against fifteen" is a test, but "against two of them" is not.
_LAST_NUMBER_WORD = rf"{NUMBER_WORD}(?!\s+[^\W\d])"
_CHECK = lazy(
    rf"[\s,]*+(?!{AGAINST_THINGS})(?:(?:{AGAINST}\.?\s*(?:(each)\s|(?:dc|ac|tn)\b)?|(?:dc|ac|tn)[:=]?)"
    rf"|(?:(>>|<<|tl?(?=[0-9]))|{COMPARISON}))\s*"
    rf"(?=[-(]*(?:[0-9]|{D}[0-9%]|{FUNCTION}|\{{)|(?<=\s){_LAST_NUMBER_WORD})"
)
# Beside other dice, "difficulty 6" may be for each die, and "ST 12" may be a number to roll under.
_D20_CHECK = lazy(
    rf"[\s,]*(?:{AGAINST}\.?\s*)?(?:an?\s+)?{word_for('difficulty', 'd20_difficulty')}(?:\s+(?:of|de))?[\s:=]*"
    rf"(?=[0-9]+(?![0-9]|{D}[0-9])|(?<=\s){NUMBER_WORD})"
)
# "Target 2" may be whom an attack is aimed at.
_AIMED = lazy(r"[\s,]*(?:\w+\s+)?target\s*[0-9]\b")
_TIMES = lazy(rf"[\s,]*(?:({NUMERAL})\s*{TIMES}|twice){PHRASE_END}")
_TIMES_IN_LABEL = lazy(rf"({NUMERAL})\s*{TIMES}{WORD_END}")
_DC_WITH_WORDS = lazy(r"[\s,]*dc[:=]?\s*[0-9]+\s+[^\W\d]{3}")
# After a sum, "d6" is another die and not a rule to drop six, and "!=" is no explosion.
_NO_MODIFIER = lazy(rf"\s*(?:{OWN_D}[0-9]|!=)")
_TERM_IN_LABEL = lazy(rf"(?=(?:[-+*/]|{PLUS}|{MINUS})\s*(?:d?[0-9]|(?<=\s){_LAST_NUMBER_WORD}))")


def separates(pool: Pool, target: Condition) -> bool:
    """Whether one die could pass and another fail. If not, the target can only be meant for the total."""
    faces = faces_of(pool.sides)
    if pool.explosion == "!!":
        return True
    low, high = pool.worth(faces[0], pool.explodes), pool.worth(faces[-1])
    return len({meets(value, target) for value in (low, high, min(max(target[1], low), high))}) > 1


@cache
def _any_rule_in_a_label() -> re.Pattern[str]:
    patterns = (_TIMES_IN_LABEL, modifiers.any_modifier(True), _TARGET, _CHECK, _D20_CHECK, _TERM_IN_LABEL)
    return re.compile("|".join(f"(?:{each.pattern})" for each in patterns))


compile_at_start(_any_rule_in_a_label)


def may_start_a_rule(label: str, at: int) -> bool:
    """False where `Parser.tail` would find nothing in a label. This is far quicker to ask."""
    return bool(_any_rule_in_a_label().match(label, at))


class Parser(Scanner):
    def __init__(self, text: str, edge: Literal["kh", "kl"] | None = None, at: int = 0) -> None:
        """`text` is lower case. `edge` turns its first die into the higher or lower of two."""
        super().__init__(text, at)
        self.dice = 0
        self._edge = edge
        self._is_exact = False

    def notation(self) -> Notation:
        repeats = self.take(_REPEATS)
        notation = self.tails(Notation(listing.take(self) or self._sum(0), number(repeats[1]) if repeats else 1))
        if self._edge:
            notation = with_edge(notation, self._edge == "kh")
        self.dice = sum(pool.count for pool in notation.pools)
        return checked(notation)

    def tails(self, notation: Notation) -> Notation:
        while self.at < len(self.text) and (longer := self.tail(notation)):
            notation = longer
        return notation

    def tail(self, notation: Notation, *, in_label: bool = False) -> Notation | None:
        """The roll with the next thing applied to it, if what comes next is a rule."""
        expression, first = notation.expression, main_pool(notation.expression)
        if times := self.take(_TIMES_IN_LABEL if in_label else _TIMES):
            return replace(notation, repeats=notation.repeats * value_of(times[1] or "2"))
        if notation.game:
            return None
        if first and first is expression and first.count == 1 and notation.repeats > 1 and not in_label:
            if best := self._best_of_repeats(notation, first):
                return best
        if (
            first
            and not _NO_MODIFIER.match(self.text, self.at)
            and (pool := modifiers.modify(self, first, in_label=in_label))
        ):
            return replace(notation, expression=with_pool(expression, first, pool))
        if first and first is expression and (pool := self._target(first, 0)):
            return replace(notation, expression=pool)
        # In "8d6 DC 15 dex save", the DC is somebody else's test.
        is_anothers = not (in_label or (first and first.sides == 20)) and _DC_WITH_WORDS.match(self.text, self.at)
        if not (notation.check or is_anothers) and (found := self.take(_CHECK)):
            check = self._check(found)
            is_percentile = expression == Pool(1, 100) and check.sign == "vs"
            return replace(notation, check=replace(check, sign=">=") if is_percentile else check)
        is_a_d20 = first and first.sides == 20 and not _AIMED.match(self.text, self.at)
        if is_a_d20 and not notation.check and self.take(_D20_CHECK):
            return replace(notation, check=Check("vs", self._sum(1)))
        if not in_label or self.take(_TERM_IN_LABEL):
            if isinstance(expression, Operation) and _MULTIPLY.match(self.text, self.at):
                expression = Bracketed(expression)
            start = self.at
            longer = self._more_terms(self._more_factors(expression, 0), 0)
            return replace(notation, expression=longer) if self.at > start else None
        return None

    def _best_of_repeats(self, notation: Notation, die: Pool) -> Notation | None:
        """In "d20 twice, keep the highest", the two rolls are one."""
        start = self.at
        pool = modifiers.modify(self, replace(die, count=notation.repeats))
        if pool and pool.select and not die.select:
            return replace(notation, expression=pool, repeats=1)
        self.at = start
        return None

    def _check(self, found: re.Match[str]) -> Check:
        against = self._sum(1)
        if found[1] and not (isinstance(against, Pool) and against.is_plain and against.count <= 10):
            raise Refusal(tr("“vs each” takes up to ten plain dice, as in 1d6+2 vs each 2d10."))
        is_each = found[1] or against == Pool(2, 10)
        sign = comparison(found[2] or found[3] or ("vs each" if is_each else "vs"))
        # The brackets say that it is their total, which "vs 2d6" leaves in doubt.
        is_total = sign == "vs" and isinstance(against, Pool) and against.count > 1
        return Check(sign, Bracketed(against) if is_total else against)

    def _sum(self, depth: int) -> Expression:
        return self._more_terms(self._more_factors(self._factor(depth), depth), depth)

    def _more_terms(self, left: Expression, depth: int) -> Expression:
        while sign := self.take(_ADD):
            adds, right = sign[1] == "+" or bool(sign[2]), self._more_factors(self._factor(depth), depth)
            if isinstance(right, Negated):
                adds, right = not adds, right.inner
            left = Operation(left, "+" if adds else "−", right)
        return left

    def _more_factors(self, left: Expression, depth: int) -> Expression:
        while found := self.take(_MULTIPLY):
            sign = found[1][0].replace("*", "×")
            if sign != "%" and (decimal := self.take(_DECIMAL)):
                over, under = Fraction(decimal[1]).as_integer_ratio()[:: 1 if sign == "×" else -1]
                left = Operation(Operation(left, "×", Constant(over)), "/", Constant(under), self._is_exact)
            else:
                left = Operation(left, sign, self._factor(depth), self._is_exact and sign == "/")
        return left

    def _factor(self, depth: int) -> Expression:
        negative = False
        while sign := self.take(_SIGN):
            negative ^= sign[1] == "-"
        factor: Expression
        if pool := self.take(_POOL):
            factor = self._pool(pool[1], pool[2], depth)
        elif digits := self.take(_NUMBER):
            factor = Constant(number(digits[1]))
        elif word := self.take(_NUMBER_WORD):
            factor = Constant(value_of(word[1]))
        elif opening := self.take(_OPEN):
            factor = self._brackets(opening[1][:-1] or opening[1], depth + 1)
        else:
            self.fault(tr("A number or dice should come here:"))
        return Negated(factor) if negative else factor

    def _brackets(self, opening: str, depth: int) -> Expression:
        if depth > DEPTH:
            raise Refusal(tr("Brackets can be nested {most} deep at most.", most=DEPTH))
        was_exact = self._is_exact
        self._is_exact = opening in ("floor", "ceil", "round") or (was_exact and opening in ("(", "abs"))
        members = [self._sum(depth)]
        while opening in ("(", "{", "min", "max") and self.take(_COMMA):
            members.append(self._sum(depth))
        self._is_exact = was_exact
        if not self.take(_CLOSE[opening == "{"]):
            self.fault(tr("A closing bracket is missing here:"))
        if opening in ("min", "max"):
            return Group(tuple(members), ("kh" if opening == "max" else "kl", 1))
        if len(members) > 1:
            return self._group(Group(tuple(members)))
        if opening == "{" and isinstance(members[0], Pool):
            return self._rules(members[0], depth)
        return Bracketed(members[0]) if opening in ("(", "{") else Function(opening, members[0])

    def _group(self, group: Group) -> Group:
        if select := self.take(_SELECT):
            group = replace(group, select=modifiers.selection(select[1], select[2], len(group.members), group))
        target = self.take(_TARGET)
        return replace(group, target=_condition(target)) if target else group

    def _pool(self, count: str, sides: str | None, depth: int) -> Pool:
        if not sides:
            self.fault(tr("The number of sides is missing here:"))
        pool = Pool(limits.within(out_of_range.DICE, number(count or "1"), 1, limits.DICE), _sides(sides))
        return self._rules(pool, depth)

    def _rules(self, pool: Pool, depth: int) -> Pool:
        while not (self._is_another_die(pool) or self._is_edge_of_all(pool, depth)):
            ruled = modifiers.modify(self, pool) or self._target(pool, depth)
            if ruled is None:
                break
            pool = ruled
        return pool

    def _is_edge_of_all(self, pool: Pool, depth: int) -> bool:
        """In "d20+d4 adv", the advantage is not the d4's."""
        return not depth and pool.sides != 20 and bool(modifiers.EDGE_AFTER.match(self.text, self.at))

    def _is_another_die(self, pool: Pool) -> bool:
        """ "4d6 d1" drops a die, but "8d6 d4" may be two kinds of dice."""
        found = re.compile(r"\s+d([0-9]{1,5})").match(self.text, self.at)
        return bool(found and (int(found[1]) >= pool.count or int(found[1]) in (4, 6, 8, 10, 12, 20)))

    def _target(self, pool: Pool, depth: int) -> Pool | None:
        found = None if pool.target else _TARGET.match(self.text, self.at)
        if found and (depth or found[4] or separates(pool, _condition(found))):
            self.take(_TARGET)
            return replace(pool, target=_condition(found))
        return None


def _condition(found: re.Match[str]) -> Condition:
    return comparison(found[1] or found[2] or ">="), number(found[3] or found[4])


def _sides(sides: str) -> Sides:
    if sides == "f":
        return "F"
    size = 100 if sides == "%" else number(sides)
    return "66" if size == 66 else limits.within(out_of_range.SIDES, size, 1, limits.SIDES)


def with_edge(notation: Notation, is_advantage: bool) -> Notation:
    if game := notation.game:
        return replace(notation, expression=game.with_edge(is_advantage))
    first = main_pool(notation.expression)
    if first is None:
        raise Refusal(tr("That has no dice to roll twice."))
    expression = with_pool(notation.expression, first, modifiers.with_edge(first, is_advantage))
    return replace(notation, expression=expression)


def checked(notation: Notation) -> Notation:
    """Gives a roll as it is meant, once all its rules are on it. Raises a Refusal if it is past a limit."""
    notation = under.as_meant(notation)
    parts = notation.parts
    limits.within(out_of_range.ROLLS, min(part.repeats for part in parts), 1, limits.REPEATS)
    limits.within(out_of_range.ROLLS, sum(part.repeats for part in parts), 1, limits.REPEATS)
    if dice := sum(part.repeats * pool.count for part in parts for pool in part.pools):
        limits.within(out_of_range.DICE, dice, 1, limits.DICE)
    require_length(len(str(notation)))
    return notation


@lru_cache(maxsize=256)
def parse(shown: str) -> Notation:
    """Notation as a card shows it, in which nothing is in doubt."""
    parts = []
    for part in shown.lower().replace("−", "-").replace("×", "*").split(";"):
        parser = Parser(part)
        parts.append(parser.notation())
        if parser.rest:
            parser.fault(tr("I can’t read the dice from here on:"))
    return checked(replace(parts[0], more=tuple(parts[1:])))
