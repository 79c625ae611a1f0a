"""A strategy as a numbered procedure, as keys and service manuals have it."""

from typing import NamedTuple

from minimax.errors import InputError
from minimax.model.amounts import is_infinite
from minimax.model.secrets import wording
from minimax.model.secrets.form import TestsForm
from minimax.views.limits import watched
from minimax.views.outline import Outline, Stop, Turn, Way
from minimax.views.subject import Subject
from minimax.words.lines import board, visible
from minimax.words.narrator import GAME_OVER


class Exit(NamedTuple):
    answer: str  # empty if the step has just one outcome
    leads_to: str
    is_end: bool


class NumberedStep(NamedTuple):
    number: int
    action: str
    remark: str  # what it costs, and where the game stands
    board: list[str]
    exits: list[Exit]


class Procedure(NamedTuple):
    title: str
    captions: list[str]
    steps: list[NumberedStep]
    has_codes: bool  # whether answers are strings of marks, which are best set in columns


def build_procedure(subject: Subject) -> Procedure:
    if not subject.rules.has_single_path:
        raise InputError(
            "In this game every part is played, so there is no single line of steps. "
            "Take the view tree."
        )
    return procedure_of(Outline(subject))


def procedure_of(outline: Outline) -> Procedure:
    writer = _Writer(outline)
    captions = outline.subject.style.captions_or(writer.captions())
    words, steps = outline.subject.rules.words, list(map(writer.step, watched(writer.numbers)))
    return Procedure(outline.title(), captions, steps, bool(words.tiles and not words.answer))


class _Writer:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._guide, self._voice = outline, outline.guide, outline.voice
        # Depth first, so that the next step is mostly near, and often on the same page.
        self.numbers: dict[int, int] = {}
        waiting = [0]
        while waiting:
            if (stop := outline.stops[place := waiting.pop()]).ways and place not in self.numbers:
                self.numbers[place] = len(self.numbers) + 1
                waiting += (way.after for way in reversed(stop.ways))

    def captions(self) -> list[str]:
        outline, guide = self._outline, self._guide
        if not (self.numbers or outline.is_cut):
            return [f"There is no step to take → {self._ending(outline.stops[0])}"]
        lines = [
            f"Begin at step 1. After each {guide.move}, follow the line for its {guide.answer}."
        ]
        if guide.is_search:
            lines += [
                f"If that is not listed, an earlier one may be wrong, or the {guide.secret} is "
                "none of these.",
                f"If a {guide.move} can't be made, try each of its lines in turn.",
            ]
        if self._voice.stakes:
            lines = [f"You are {guide.name(outline.subject.player)}. Begin at step 1."]
            if guide.has_amounts:
                higher = self._voice.which_is_better
                lines.append(f"Amounts add up to the score of {guide.name(1)}. {higher}")
        if outline.is_cut:
            lines.append("The steps are cut short: give a larger depth, or none, to see more.")
        return lines + [visible(line) for line in guide.legend.splitlines()]

    def step(self, place: int) -> NumberedStep:
        stop, guide = self._outline.stops[place], self._guide
        action = f"{guide.action(stop.player)}: {stop.heading}"
        if stop.turn is Turn.OPEN:
            action = f"Wait for {guide.name(stop.player)} to move"
        cost, *others = {way.cost for way in stop.ways}
        texts = [] if self._outline.subject.rules.form.has_tests else self._outline.standing(stop)
        now = "; ".join(text for text in [stop.possible, *texts] if text and "\n" not in text)
        label = "still possible: " if guide.is_search else "now: " * (len(texts) < 2)
        remarks = [guide.price(cost) if cost and not others else "", now and label + now]
        rows = [row for text in texts if "\n" in text for row in board(text)]
        exits = [self._exit(way, is_priced=bool(others)) for way in stop.ways]
        remark = "; ".join(filter(None, remarks))
        return NumberedStep(self.numbers[place], action, remark, rows, exits)

    def _exit(self, way: Way, is_priced: bool) -> Exit:
        answer = ", ".join(filter(None, (way.move, way.reply.words)))
        if is_priced and way.cost:
            answer = f"{answer} ({self._guide.price(way.cost)})".lstrip()
        if way.after in self.numbers:
            return Exit(answer, f"go to {self.numbers[way.after]}", is_end=False)
        after = self._outline.stops[way.after]
        return Exit(answer, self._ending(after), is_end=not after.is_cut)

    def _ending(self, stop: Stop) -> str:
        guide, voice, form = self._guide, self._voice, self._outline.subject.rules.form
        notes = [text for text in self._outline.standing(stop) if text and "\n" not in text]
        if stop.is_cut:
            return f"cut short here ({'; '.join(filter(None, [stop.possible, *notes]))})"
        name = stop.heading
        if isinstance(form, TestsForm):  # a box has no room for all of a long list, but paper has
            name = visible(wording.outcome(form, stop.state, most=len(stop.state)))
        if not guide.has_amounts:
            result = guide.outlook(stop.value, stop.player, is_over=True)
            name = result if name == GAME_OVER else f"{name}; {result}"
        elif voice.is_chance:
            notes.append("success" if stop.value else "failure")
        elif stop.value and not is_infinite(stop.value):
            notes.append(guide.price(stop.value))
        text = f"{guide.found(stop.state) or 'end'}: {name}"
        return f"{text} ({'; '.join(notes)})" if notes else text
