"""What the explorer tells its user: what to do in a state, where play stands, and the key."""

from typing import Any, NamedTuple

from minimax.model.amounts import is_infinite
from minimax.model.definition import Stakes
from minimax.views.diagram import WIDTHS
from minimax.views.outline import Outline, Stop, Turn
from minimax.words.lines import visible
from minimax.words.narrator import GAME_OVER

FOUND = "The search is over. The {} is"
EVERY_PART = "Every part stays in play. Which one do you want to follow?"


class Prompt(NamedTuple):
    kind: str  # of its box
    instruction: str  # goes before the heading
    question: str  # goes before the answers
    price: str  # of the move, if every answer costs the same
    spent: str  # the label for the amounts so far
    mover: str  # empty in a game of one player


class Prompts:
    def __init__(self, outline: Outline, has_secret: bool) -> None:
        self._outline, self._subject, self._rules = outline, outline.subject, outline.subject.rules
        self._voice, self._guide, self._has_secret = outline.voice, outline.guide, has_secret
        self._has_parts = not self._rules.has_single_path

    def prompt(self, stop: Stop) -> Prompt:
        guide = self._guide
        mover = guide.players[stop.player - 1] if self._rules.has_rival else ""
        if stop.turn is Turn.OVER:
            return Prompt("outcome", self._ending(stop), "", "", guide.spent(is_over=True), mover)
        is_dark = self._rules.has_rival and stop.player != self._subject.player
        kind = ("rival" if is_dark else "move") + " cut" * stop.is_cut
        cost, *others = {way.cost for way in stop.ways} or [0]
        if self._has_parts:
            cost, others = stop.cost, []
        is_priced = cost and not (others or mover or guide.counts_moves or stop.turn is Turn.OPEN)
        price = f"This {guide.move} {guide.price(cost)}." if is_priced else ""
        question = self._cut_here() if stop.is_cut else self._question(stop)
        spent = guide.spent(is_over=False)
        return Prompt(kind, self._instruction(stop), question, price, spent, mover)

    def heading(self, stop: Stop) -> str:
        if stop.turn is Turn.OPEN and self._rules.has_rival:
            return f"{self._guide.players[stop.player - 1]} to move"
        return stop.heading

    def summary(self, stop: Stop) -> str:
        """What lies ahead. It is empty at an end whose result depends on the play that was made."""
        guide, voice, is_over = self._guide, self._voice, stop.turn is Turn.OVER
        if not guide.has_amounts:
            return guide.outlook(stop.value, stop.player, is_over)
        if is_infinite(stop.value):
            return "no sure way to finish"
        if not is_over:
            return guide.from_here(stop.value) if voice.stakes else guide.left(stop.value)
        if voice.is_chance:
            return "success" if stop.value else "failure"
        return f"{voice.signed(stop.value)} at the end" if self._has_parts else ""

    def _instruction(self, stop: Stop) -> str:
        guide, name = self._guide, self._guide.name(stop.player)
        if self._subject.every_move:
            return "Every move is open, and you choose"
        if self._rules.has_rival:
            is_yours = stop.turn is Turn.OPEN
            return f"Your turn, as {name}" if is_yours else f"The strategy's move, as {name}"
        if self._has_parts and not (stop.ways or stop.is_cut):
            return "Finish this part with this move"
        return f"Make this {guide.move} next"

    def _question(self, stop: Stop) -> str:
        if stop.turn is Turn.OPEN:
            has_answers = any(way.reply.typed for way in stop.ways)
            return "Choose your move, and its answer." if has_answers else "Choose your move."
        if len(stop.ways) < 2:
            return ""
        if self._has_parts:
            return EVERY_PART
        if self._rules.rolls_dice and not self._guide.is_search:
            return "How did it turn out?"
        return (
            "Choose your answer."
            if self._rules.has_rival
            else f"What was the {self._guide.answer}?"
        )

    def _ending(self, stop: Stop) -> str:
        if is_infinite(stop.value):
            return "The game is lost here"
        if self._has_parts:
            return "This part is finished"
        if found := self._guide.found(stop.state) or "result" * self._has_secret:
            return FOUND.format(found)
        return "" if stop.heading == GAME_OVER else "Play is over. It ends with"

    def cut_notice(self) -> str:
        depth, guide = self._outline.depth, self._guide
        cut = f"The page is cut after {depth:,} {guide.move if depth == 1 else guide.moves}"
        if self._subject.depth is not None:
            return f"{cut}, as asked. To see more, draw it with a larger depth, or with none."
        return f"{cut}, since the whole is too large. minimax play goes on to the end."

    def _cut_here(self) -> str:
        if self._subject.depth is not None:
            return "The page is cut here. To go on, draw it again with a larger depth, and reload."
        return "The page is cut here. To go on, repeat your steps at the prompt, with minimax play."

    def words(self) -> dict[str, Any]:
        """The words that are the same in every state, and those for states off the plan."""
        guide, is_margin = self._guide, self._voice.stakes is Stakes.MARGIN
        secret, move, moves, answer = guide.secret, guide.move, guide.moves, guide.answer
        is_alone = not (self._rules.has_rival or self._subject.every_move or self._has_parts)
        sought = secret if guide.is_search or self._has_secret else "move or an outcome"
        how_to_skip = "use playthrough().skip() in Python"
        if guide.is_search:
            how_to_skip = "run minimax play, and type skip there"
        return {
            "task": "Play" if self._subject.every_move else guide.task,
            "find": f"Find {'an' if sought[0] in 'aeiou' else 'a'} {sought}",
            "move": move,
            "moves": moves,
            "answer": answer,
            "secret": secret,
            "legend": "\n".join(map(visible, guide.legend.splitlines())),
            "possible": "Still possible" if guide.is_search or self._has_secret else "In play",
            "total": guide.total,
            "score": guide.by_sign(is_over=False) if is_margin else None,
            "result": guide.by_sign(is_over=True) if is_margin else None,
            "gain": guide.gains_by_sign() if is_margin else None,
            "cameRound": guide.come_round(),
            "retry": "Try again." if self._rules.solves_retries else "",
            "cut": self.cut_notice() if self._outline.is_cut else "",
            "mayLeavePlan": is_alone,
            "noDetour": (
                f"This page holds only the plan. If the {answer} isn't here, go back: an earlier "
                f"one may be wrong. To plan again without this {move}, {how_to_skip}."
            ),
            "spent": [guide.spent(is_over) for is_over in (False, True)],
            "found": [FOUND.format(noun) for noun in (secret, "result")],
        }

    def key(self, is_marked: bool) -> list[tuple[str, str]]:
        """The legend: the style of each sample, and its meaning. No text names a colour."""
        guide, outline, has_rival = self._guide, self._outline, self._rules.has_rival
        own, other = guide.name(self._subject.player), guide.name(3 - self._subject.player)
        light = f"A {guide.move} in bold, then where things stand."
        dark, marked = f"The turn of {other}, whom you play.", f"The {self._voice.costliest} path."
        if has_rival:
            light, marked = f"The strategy's move, as {own}.", "The rival's best play."
        if self._subject.every_move:
            light = f"The turn of {own}." if has_rival else "A state, with all its moves."
            dark, marked = f"The turn of {other}.", "The line of best play."
        entries = [
            ("move", light, True),
            ("rival", dark, has_rival),
            ("outcome", "The end.", any(stop.turn is Turn.OVER for stop in outline.stops)),
            ("move cut", "The page is cut here, but play goes on.", outline.is_cut),
            ("line marked", marked, is_marked),
            ("line lit", "The way to the selected box.", len(outline.stops) > 1),
            ("line likely", WIDTHS, outline.has_chances),
            ("", f"Amounts are those of {guide.name(1)}.", has_rival and guide.has_amounts),
        ]
        return [(sample, text) for sample, text, is_drawn in entries if is_drawn]

    def profile_caption(self) -> str:
        voice, worst = self._voice, self._voice.costliest
        text = (
            f"Secrets run across, and a column ends at what its secret {voice.costs}. "
            f"Where secrets share a column, the {worst} shows. "
            "The way to the selected box is filled in, and what follows it is framed. "
            f"The dashed line is the {voice.measure}{visible(voice.source)}, "
            f"{voice.amount(self._outline.stops[0].value)}."
        )
        if not self._outline.is_cut:
            return text
        is_bound = self._rules.has_adversary
        shown = f"{worst} secret" if is_bound else "mean" if voice.is_mean else "value"
        return f"{text} A striped range is cut from this page, and shows only its {shown}."
