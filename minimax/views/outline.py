"""A strategy in words, with each state once. The numbered steps and the explorer are made of it."""

from collections import Counter
from enum import Enum, auto
from typing import Any, NamedTuple

from minimax import resources
from minimax.errors import TooLarge, whole_number
from minimax.model.amounts import Number
from minimax.model.labels import text_of
from minimax.model.secrets.form import TestsForm
from minimax.model.split import fewest_outcomes
from minimax.model.state import Answer, AnyState, Move, size
from minimax.model.strategy_graph import levels
from minimax.tuning import tuning
from minimax.views.building import Builder
from minimax.views.limits import watched
from minimax.views.subject import Subject
from minimax.views.tree import Data
from minimax.words.guide import Guide
from minimax.words.lines import visible
from minimax.words.narrator import Narrator, Tiles
from minimax.words.numbers import in_decimals
from minimax.words.voice import Voice

MOST_NAMED = 25_000  # positions whose labels are all looked at


class Turn(Enum):
    STRATEGY = auto()
    OPEN = auto()  # any move may be made: by the rival, or in the whole game tree by anyone
    OVER = auto()


class Reply(NamedTuple):
    typed: str
    words: str
    tiles: Tiles


NO_REPLY = Reply("", "", ())  # to a move that has just one outcome


class Way(NamedTuple):
    """An edge: an answer to the strategy's move, or an open move with one of its answers."""

    move: str  # empty for the strategy's own
    reply: Reply
    cost: Number  # as the first player sees it
    chance: Number | None
    is_best: bool  # said only in the whole game tree
    after: int


class Stop(NamedTuple):
    """A state, with the player who moves in it."""

    state: AnyState
    player: int
    turn: Turn
    heading: str  # the strategy's move, whose turn it is, or the outcome
    move: Move
    possible: str
    note: str  # of several lines if it is a board
    value: Number  # as the first player sees it
    cost: Number  # of the move itself, where every part is played
    is_cut: bool
    ways: list[Way]


class Outline:
    """Holds the stops level by level, as far as the subject's depth.

    Without a depth it is whole. If the strategy is too large for that it is refused, or else, given
    ``cut_to``, cut at the depth that keeps to so many stops. A search is cut as soon as it passes
    that number, since its plays never meet: it has as many stops as its tree has nodes.
    """

    @resources.collector_paused()
    def __init__(self, subject: Subject, cut_to: int | None = None) -> None:
        builder = Builder(subject)
        self.subject, self.graph, self._annotator = subject, builder.graph, builder.annotator
        counts = self._levels(cut_to)
        self.depth = len(counts) - 1
        expanded = counts[-2] if self.depth else 0  # all but the last level
        self.renamed = _renamed(subject)
        self.stops = [self._stop(place, place < expanded) for place in watched(range(counts[-1]))]
        self.is_cut = any(stop.is_cut for stop in self.stops)
        costs = (way.cost for stop in self.stops for way in stop.ways)
        whole = self._annotator.whole([stop.value for stop in self.stops], costs)
        self.has_chances = any(way.chance is not None for way in self.stops[0].ways)
        self.voice = Voice.of_tree(whole, self.has_chances).writing(in_decimals)
        self.guide = Guide(subject.rules, self.voice, subject.root)

    def title(self) -> str:
        first = self.stops[0]
        is_over, player = first.turn is Turn.OVER, self.subject.player
        title = self.voice.title(self.subject.name(), first.value, is_over, player)
        return self.subject.style.title_or(title)

    def standing(self, stop: Stop) -> list[str]:
        """Where the game stands, in texts. One with several lines is a board."""
        sides = self.subject.narrator.sides(stop.state, stop.player, self.guide.players)
        is_note_needed = not sides or "\n" in stop.note
        return [*map(visible, sides), *[stop.note] * is_note_needed]

    def _levels(self, cut_to: int | None) -> list[int]:
        subject, depth, most = self.subject, self.subject.depth, tuning().max_outlined
        search = subject.rules.line_search
        if depth is not None:
            whole_number("depth", depth, least=0)
        elif cut_to and search:
            return levels(self.graph, None, cut_to)
        elif not subject.every_move and fewest_outcomes(search, subject.root) > most:
            raise _too_large(most)
        counts = levels(self.graph, depth, most)
        if len(counts) - 1 == depth or counts[-2:] == [counts[-1]] * 2:
            return counts
        if depth is not None or not cut_to:
            raise _too_large(most)
        return [count for count in counts if count <= cut_to]

    def _stop(self, place: int, is_expanded: bool) -> Stop:
        (state, player), choices = self.graph.places[place], self.graph.choices(place)
        data = self._annotator.node(place, False, False, False)
        turn = Turn.STRATEGY if "move" in data else Turn.OPEN if choices else Turn.OVER
        ways = self._ways(place, data) if is_expanded else []
        heading, possible = visible(data["label"]), visible(data.get("possible", ""))
        if turn is Turn.STRATEGY:
            heading = self.renamed.get(data["move"], heading)
        elif turn is Turn.OVER and self.subject.rules.line_search and state.lo == state.hi:
            heading = self.renamed.get(state.lo, heading)
        note = "\n".join(visible(line.expandtabs()) for line in data.get("note", "").split("\n"))
        words = heading, data.get("move"), possible, note
        is_cut = not is_expanded and any(choice.branches for choice in choices)
        return Stop(state, player, turn, *words, data["value"], data.get("cost", 0), is_cut, ways)

    def _ways(self, place: int, node: Data) -> list[Way]:
        state, narrator = self.graph.places[place][0], self.subject.narrator
        edges, ways = self._annotator.edges(place), []
        names = distinct_names({e["move"]: e["label"] for e in edges if "move" in e})
        answers = distinct_names({e["answer"]: text_of(e["answer"]) for e in edges})
        branches = Counter(edge.get("move") for edge in edges)
        for edge, after in zip(edges, self.graph.successors(place), strict=True):
            move, answer = edge.get("move", node.get("move")), edge["answer"]
            is_silent = answer == "" and branches[edge.get("move")] == 1
            reply = (
                NO_REPLY if is_silent else reply_to(narrator, state, move, answer, answers[answer])
            )
            name = names[move] if "move" in edge else ""
            ways.append(
                Way(name, reply, edge["cost"], edge.get("probability"), "best" in edge, after)
            )
        return ways


def reply_to(narrator: Narrator, state: AnyState, move: Move, answer: Answer, typed: str) -> Reply:
    words = narrator.answer(state, move, answer)
    tiles = tuple((visible(text), colour) for text, colour in narrator.tiles(state, move, answer))
    words = typed if words == text_of(answer) else visible(words)
    return Reply(typed, words if words.strip() else "(blank)", tiles)


def _renamed(subject: Subject) -> dict[Move, str]:
    """Distinct names for those of a search's tests or positions that share theirs."""
    rules, names = subject.rules, dict[Move, str]()
    if isinstance(rules.form, TestsForm):
        names = {test: text_of(test) for test in rules.form.tests}
    elif rules.line_search and rules.form.names.has_labels and size(subject.root) <= MOST_NAMED:
        names = {k: rules.label(k) for k in range(subject.root.lo, subject.root.hi + 1)}
    return {k: name for k, name in distinct_names(names).items() if name != visible(names[k])}


def distinct_names(names: dict[Any, str]) -> dict[Any, str]:
    """Where two things have one name, as 1 and "1" do, each is followed by its ``repr``."""
    if len(set(names.values())) < len(names):
        uses = Counter(names.values())
        names = {k: f"{name} ({k!r})" if uses[name] > 1 else name for k, name in names.items()}
    return {thing: visible(name) for thing, name in names.items()}


def _too_large(most: int) -> TooLarge:
    return TooLarge(
        f"The strategy has more than {most:,} states, which is the limit. Give a smaller depth, or "
        "follow it at the prompt with minimax play."
    )
