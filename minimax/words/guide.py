"""The words in which a strategy is given to someone who follows it, on paper or on a screen."""

from minimax.model import guesses
from minimax.model.amounts import Number, is_infinite
from minimax.model.definition import Stakes
from minimax.model.price import constant_cost
from minimax.model.rules import Rules
from minimax.model.secrets.form import TestsForm
from minimax.model.state import AnyState
from minimax.words.lines import visible
from minimax.words.voice import Voice

PLAYERS = "first player", "second player"
# A move, several of them, and what comes back.
MOVES = "move", "moves", "answer"
TESTS = "test", "tests", "result"
GUESSES = "guess", "guesses", "reply"


def in_a_sentence(player: str) -> str:
    return f"the {player}" if player in PLAYERS else player


class Guide:
    """Picks its nouns by the kind of game, and takes the rest from the game's own `Words`."""

    def __init__(self, rules: Rules, voice: Voice, root: AnyState) -> None:
        self._rules, self._voice = rules, voice
        form, line, own = rules.form, rules.line_search, rules.words
        self.is_search = form.has_tests or (rules.has_single_path and guesses.is_search(rules))
        is_guessed = form.must_guess if isinstance(form, TestsForm) else line and line.hit
        nouns = GUESSES if is_guessed else TESTS if self.is_search else MOVES
        self.move, self.moves, self.answer = nouns
        is_bisection = line and (line.below, line.above) == ("bad", "good")
        has_goals = isinstance(form, TestsForm) and form.goals is not None
        usual = "culprit" if is_bisection else "goal" if has_goals else "secret"
        self.secret = visible(own.secret or usual)
        self.legend = own.legend or ""
        # Nothing tells which of the named players moves in a later state.
        names = own.players if own.players and root == rules.start else PLAYERS
        self.players = visible(names[0]), visible(names[1])
        self.has_amounts = voice.stakes in (None, Stakes.MARGIN)
        self._spent = self._what_is_counted()
        self.what_is_spent = f"the {self._spent}" if self._spent else f"what is {voice.paid}"
        self.counts_moves = self._spent == self.moves
        if self.counts_moves:
            self.what_is_spent = f"the number of {self.moves}"

    def _what_is_counted(self) -> str:
        """A noun for the amounts, or empty if they are simply paid or gained."""
        rules, form = self._rules, self._rules.form
        if rules.maximize or rules.has_rival:
            return ""
        if self._voice.is_timed:
            return "time"
        if isinstance(form, TestsForm):
            return self.moves if all(c == 1 or is_infinite(c) for c in form.costs) else "cost"
        is_one_each = constant_cost(rules.cost) == 1 and rules.final == 0
        return self.moves if self.is_search and is_one_each else ""

    # ---- What to do

    @property
    def task(self) -> str:
        return f"Find the {self.secret}" if self.is_search else "Play"

    def name(self, player: int) -> str:
        return in_a_sentence(self.players[player - 1])

    def action(self, player: int) -> str:
        """What goes before the name of the strategy's move."""
        return f"Move for {self.name(player)}" if self._voice.stakes else self.move.title()

    def found(self, state: AnyState) -> str:
        """What a search has found where it ends; or empty in any other game."""
        form = self._rules.form
        is_nowhere = form.has_interval and form.names.is_nowhere(state.hi)
        return "result" if is_nowhere else self.secret if self.is_search else ""

    def come_round(self) -> str:
        """What to say when play is in a state for the second time."""
        rules, voice, text = self._rules, self._voice, "This has come round again"
        if rules.must_end or rules.rolls_dice:
            return f"{text}."
        endless = rules.endless_value(1)
        if not voice.stakes:
            return f"{text}, and endless play {voice.costs} {voice.amount(endless)}."
        result = self.outlook(endless, 1, is_over=True)
        return f"{text}, and endless play {'is' if not endless else 'means that'} {result}."

    # ---- Amounts

    def price(self, amount: Number) -> str:
        """What a move costs, as in "takes 5m"."""
        if self._voice.stakes:
            return f"score {self._voice.signed(amount)}"
        verb = "takes" if self._spent == "time" else self._voice.costs
        return f"{verb} {self._voice.amount(amount)}"

    def spent(self, is_over: bool) -> str:
        """The label for the amounts so far, or empty if the game has none."""
        if self._voice.stakes:
            return "Score" if self.has_amounts and not is_over else ""
        if self._voice.is_chance:
            return ""
        when = "in all" if is_over else "so far"
        when = when if self._rules.has_single_path else "on the way here"
        return f"{(self._spent or self._voice.paid).capitalize()} {when}"

    @property
    def total(self) -> str:
        """What goes before a play's total, in a box."""
        return f"{self._spent}: " if self._spent else f"{self._voice.paid} "

    def left(self, value: Number) -> str:
        """A state's value, in a game of one player."""
        if not self._spent:
            return self._voice.left(value)
        bound = f"{self._voice.bound} " if self._rules.has_adversary else ""
        return f"{self._spent} left: {bound}{self._voice.amount(value)}{self._voice.qualifier}"

    def outlook(self, value: Number, player: int, is_over: bool) -> str:
        """Who wins, where nothing has been scored. ``value`` is as the first player sees it."""
        return self._voice.outlook(value, player, is_over, self._each("wins"))

    def from_here(self, value: Number) -> str:
        """What a score will change by."""
        if not value:
            return f"even from here{self._voice.qualifier}"
        lead = self._voice.margin(value, self._each("ahead"))
        return f"from here, {lead}{self._voice.qualifier}"

    def by_sign(self, is_over: bool) -> list[str]:
        """For a score below 0, at 0 and above it: the words that go before its size."""
        voice, leads = self._voice, self._each("wins" if is_over else "leads")
        below, above = (voice.margin(one, leads).removesuffix(voice.amount(1)) for one in (-1, 1))
        return [below, "a draw" if is_over else "level", above]

    def gains_by_sign(self) -> list[str]:
        """The same for what one answer scores."""
        first, second = self._each("+")
        return [second, "", first] if self._rules.maximize else [first, "", second]

    def _each(self, verb: str) -> tuple[str, str]:
        return f"{self.players[0]} {verb}", f"{self.players[1]} {verb}"
