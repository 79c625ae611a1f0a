"""The guessing game and two board games in two general game frameworks.

Both score a game only at its end, so what has been paid for guesses is part of the state. Guesses
are listed with the likeliest best first, which is what their pruning needs.
"""

from typing import NamedTuple


class Guessing(NamedTuple):
    lo: int
    hi: int
    paid: int = 0
    guess: int = 0  # waiting for its answer

    def moves(self):
        if self.guess:
            return [
                a
                for a, is_possible in enumerate([self.guess < self.hi, self.guess > self.lo])
                if is_possible
            ]
        return sorted(range(self.lo, self.hi + 1), key=lambda k: abs(3 * k - self.lo - 2 * self.hi))

    def after(self, move):
        lo, hi, paid, guess = self
        if not guess:
            return Guessing(lo, hi, paid, move)
        return (
            Guessing(lo, guess - 1, paid + guess) if move else Guessing(guess + 1, hi, paid + guess)
        )

    def __deepcopy__(self, memo):
        return self


def easyai(n, solver):
    import easyAI

    # Its solvers reward ending sooner. SSS and DUAL add a bonus, which this scale drowns.
    # Negamax multiplies by one, which is divided out.
    scale, depth = 1000, 2 * n

    class Game(easyAI.TwoPlayerGame):
        def __init__(self, position, current_player=1, plies=0):
            self.position, self.plies = position, plies
            self.current_player, self.players = current_player, [None, None]

        def possible_moves(self):
            return self.position.moves()

        def make_move(self, move):
            self.position, self.plies = self.position.after(move), self.plies + 1

        def is_over(self):
            return self.position.lo >= self.position.hi

        def scoring(self):
            bonus = 1 + 0.001 * (depth - self.plies) * (solver == "Negamax")
            return scale * self.position.paid * (-1 if self.current_player == 1 else 1) / bonus

        def ttentry(self):
            return self.position

        def copy(self):
            return Game(self.position, self.current_player, self.plies)

    search = getattr(easyAI, solver)(depth, win_score=scale * n * n, tt=easyAI.TranspositionTable())
    search(Game(Guessing(1, n)))
    return round(-search.alpha / scale)


def openspiel(n, solver):
    import pyspiel
    from open_spiel.python.algorithms import minimax, value_iteration

    kind = pyspiel.GameType
    game_type = kind(
        "guess",
        "guess",
        kind.Dynamics.SEQUENTIAL,
        kind.ChanceMode.DETERMINISTIC,
        kind.Information.PERFECT_INFORMATION,
        kind.Utility.ZERO_SUM,
        kind.RewardModel.TERMINAL,
        2,
        2,
        False,
        False,
        False,
        False,
        {},
    )

    class Game(pyspiel.Game):
        def new_initial_state(self):
            return State(self)

    class State(pyspiel.State):
        def __init__(self, game):
            super().__init__(game)
            self.position = Guessing(1, n)

        def current_player(self):
            return (
                pyspiel.PlayerId.TERMINAL if self.is_terminal() else int(bool(self.position.guess))
            )

        def _legal_actions(self, player):
            return self.position.moves()

        def _apply_action(self, action):
            self.position = self.position.after(action)

        def is_terminal(self):
            return self.position.lo >= self.position.hi

        def returns(self):
            return [-self.position.paid, self.position.paid]

        def __str__(self):
            return str(tuple(self.position))

    game = Game(game_type, pyspiel.GameInfo(n + 1, 0, 2, -n * n, n * n, 0, 2 * n), {})
    if solver == "alpha-beta":
        return round(
            -minimax.alpha_beta_search(game, maximum_depth=2 * n + 1, maximizing_player_id=0)[0]
        )
    return round(-value_iteration.value_iteration(game, -1, 0.01)[str(game.new_initial_state())])


def openspiel_board(name, width, height):
    """The work of solving OpenSpiel's own game, whose rules are in C++."""
    import pyspiel
    from open_spiel.python.algorithms import minimax

    board = {"columns": width, "rows": height} if name == "connect_four" else {}
    game = pyspiel.load_game(name, board)
    return lambda: round(minimax.alpha_beta_search(game, maximum_depth=width * height)[0])


def easyai_board(name, width, height):
    """The work of solving the game with the first draft's board, test for a line and move order."""
    import easyAI

    from tests.benchmarks.first_drafts.win_or_lose import has_four, has_three, lines_of

    discs_fall = name == "connect_four"
    has_line = has_four if discs_fall else has_three
    lines = lines_of(4 if discs_fall else 3, width, height)

    class Game(easyAI.TwoPlayerGame):
        def __init__(self):
            self.board, self.current_player = "." * (width * height), 1

        def possible_moves(self):
            if not discs_fall:
                return [i for i, square in enumerate(self.board) if square == "."]
            rows = (self.board[column::width].find(".") for column in range(width))
            return [row * width + column for column, row in enumerate(rows) if row >= 0]

        def make_move(self, i):
            self.board = self.board[:i] + "XO"[self.current_player - 1] + self.board[i + 1 :]

        def unmake_move(self, i):  # which saves it a copy of the game at every move
            self.board = self.board[:i] + "." + self.board[i + 1 :]

        def is_over(self):
            return "." not in self.board or has_line(self.board, lines)

        def scoring(self):
            return -1 if has_line(self.board, lines) else 0

        def ttentry(self):
            return self.board

    def work():
        search = easyAI.Negamax(width * height, win_score=1, tt=easyAI.TranspositionTable())
        search(Game())
        return round(search.alpha)

    return work
