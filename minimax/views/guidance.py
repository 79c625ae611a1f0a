"""What the explorer tells its user: what to do at a node, where play stands, and the key."""

from typing import NamedTuple

from minimax.model.amounts import Number, add, is_infinite
from minimax.model.definition import Stakes
from minimax.views import look
from minimax.views.diagram import WIDTHS, Box, Diagram, still_possible
from minimax.views.subject import Subject
from minimax.views.tree import ORDINALS, Data
from minimax.words.lines import visible
from minimax.words.narrator import GAME_OVER

CUT_HERE = "The file is cut here. To go on, draw it again with a larger depth and reload."
RETRY = "Play goes back. An end's total leaves out retries."
WAY_BACK = "Play goes on at the box with the same state. A box's total is for the way down to it."
EVERY_PART = "Every part stays in play. Which one do you want to follow?"


class Prompt(NamedTuple):
    """The words before a node's heading, before its answers and before the amount paid."""

    instruction: str
    question: str
    paid_label: str  # empty where the game has no amounts


class Guide:
    def __init__(self, subject: Subject, diagram: Diagram, has_secret: bool) -> None:
        self._diagram, self._has_secret = diagram, has_secret
        self._tree, self._rules = diagram.tree, subject.rules
        self._voice, self._line_search = diagram.voice, self._rules.line_search
        self._has_amounts = self._voice.stakes in (None, Stakes.MARGIN)
        self._has_parts = not self._rules.has_single_path

    def prompt(self, node: int) -> Prompt:
        data = self._tree.nodes[node]
        if "repeats" in data:
            return Prompt("Play goes back to an earlier box", "", self._paid_label("so far"))
        if self._is_over(node) and "move" in data:  # a move that leaves no part
            return Prompt("Finish this part with this move", "", self._paid_label("so far"))
        if self._is_over(node):
            return Prompt(self._ending(data), "", self._paid_label("in all"))
        question = CUT_HERE if "truncated" in data else self._question(node)
        return Prompt(self._instruction(data), question, self._paid_label("so far"))

    def paid(self, node: int) -> Number:
        """What is paid from the root to a node, including the final amount if play ends there."""
        data = self._tree.nodes[node]
        paid: Number = data["paid"]
        is_end = self._is_over(node) and "move" not in data and not is_infinite(data["value"])
        return add(paid, data["value"]) if is_end else paid

    def facts(self, box: Box) -> list[tuple[str, str]]:
        """Where play stands, as labels and texts. A user's own note has no label."""
        data, is_over = self._tree.nodes[box.node], self._is_over(box.node)
        facts = [("", text) for text in self._diagram.lines_of(data.get("note", "")) if text]
        if not is_over and (possible := still_possible(data)):
            label = "Still possible" if self._has_secret else "Still in play"
            facts = [(label, text) for text in self._diagram.lines_of(possible)] + facts
        if self._rules.has_rival:
            return [*facts, ("Result" if is_over else "Outlook", box.details[-1])]
        if "cost" in data:
            facts.append((f"This move {self._voice.costs}", self._voice.amount(data["cost"])))
        if not is_over:
            bound = self._voice.bound if self._rules.has_single_path else ""
            label = f"Still to {self._voice.pay}{', ' if bound else ''}{bound}"
            facts.append((label, self._voice.amount(data["value"])))
        return facts

    def key(self, boxes: list[Box]) -> list[tuple[str, str]]:
        """The legend: the style of each sample, and its meaning.

        No text names a colour, as colours may vary.
        """
        diagram, kinds = self._diagram, {box.kind for box in boxes}
        own, other = diagram.box_key(), "The rival's turn, which you play."
        if not diagram.follower:
            own = (
                "The first player's turn." if diagram.has_rival else "A state, with all its moves."
            )
            other = "The second player's turn."
        elif diagram.has_rival:
            own = f"The strategy's move, as {ORDINALS[diagram.follower]} player."
        marked = diagram.marked_path
        entries = [
            ("move", own, look.MOVE in kinds or look.COSTLIEST in kinds),
            ("rival", other, look.RIVAL in kinds),
            ("outcome", "Play ends here.", any(self._is_over(box.node) for box in boxes)),
            ("repeats", WAY_BACK if diagram.has_cycles else RETRY, diagram.has_retries),
            ("cut", "The file is cut here, but play goes on.", diagram.is_cut),
            ("line marked", f"{marked[0].upper()}{marked[1:]}.", any(b.is_marked for b in boxes)),
            ("line lit", "The way to the selected box.", len(boxes) > 1),
            ("line likely", WIDTHS, diagram.has_chances),
            ("", "Amounts are the first player's.", diagram.has_rival and self._has_amounts),
        ]
        return [(sample, text) for sample, text, is_drawn in entries if is_drawn]

    def profile_caption(self) -> str:
        measure, source = self._voice.measure, self._voice.source
        value = self._voice.amount(self._tree.graph["value"])
        worst = self._voice.costliest
        text = (
            f"Secrets run across, and a column ends at what its secret {self._voice.costs}. "
            f"Where secrets share a column, the {worst} shows. "
            "The way to the selected box is filled in, and what follows it is framed. "
            f"The dashed line is the {measure}{visible(source)}, {value}."
        )
        if not self._diagram.is_cut:
            return text
        is_bound = self._rules.has_adversary
        shown = f"{worst} secret" if is_bound else "mean" if self._voice.is_mean else "value"
        return f"{text} A striped range is cut from this file, and shows only its {shown}."

    def _instruction(self, data: Data) -> str:
        if not self._diagram.follower:
            return "Every move is open, and you choose"
        if self._rules.has_rival:
            player = ORDINALS[data["player"]]
            if "move" not in data:
                return f"Your turn: you play the rival, who is the {player} player"
            return f"The strategy is the {player} player, and makes this move"
        if self._line_search:
            return "Guess this next" if self._line_search.hit else "Test this next"
        return "Make this move next"

    def _question(self, node: int) -> str:
        has_choice = self._tree.out_degree(node) > 1
        if "move" not in self._tree.nodes[node]:
            has_answers = any(edge["answer"] != "" for edge in self._tree[node].values())
            return "Choose your move and its answer." if has_answers else "Choose your move."
        if self._has_parts and has_choice:
            return EVERY_PART
        question = "Then give the answer that it got." if has_choice else "Then go on."
        is_rivals = self._rules.has_rival and not self._diagram.has_chances
        return f"You play the rival. {question}" if is_rivals else question

    def _ending(self, data: Data) -> str:
        if is_infinite(data["value"]):
            return "The game is lost here"
        if self._has_parts:
            return "This part is finished"
        if not self._has_secret:
            return "Play is over" if data["label"] == GAME_OVER else "Play is over. It ends with"
        is_bisection = self._line_search and (self._line_search.below, self._line_search.above) == (
            "bad",
            "good",
        )
        if is_bisection and not self._rules.form.names.is_nowhere(data["hi"]):
            return "The search is over. The culprit is"
        return "The search is over. The result is"

    def _paid_label(self, when: str) -> str:
        paid = self._voice.paid.capitalize()
        if self._rules.has_rival:
            return f"{paid} {when} by the first player, net" if self._has_amounts else ""
        return f"{paid} on the way here" if self._has_parts else f"{paid} {when}"

    def _is_over(self, node: int) -> bool:
        data = self._tree.nodes[node]
        return not (self._tree.out_degree(node) or "truncated" in data or "repeats" in data)
