"""A Markov decision process, from a table of transitions such as Gymnasium's ``env.P``."""

from minimax import Chance, Game, Next, solve

TWO_STATES = {  # state: action: [(probability, next state, reward, terminated), ...]
    0: {0: [(0.25, 0, 4, False), (0.75, 1, 4, False)], 1: [(1.0, 1, 9, False)]},
    1: {
        0: [(0.6, 0, -2, False), (0.4, 1, -2, False)],
        1: [(0.3, 0, 1, False), (0.7, 1, 1, False)],
    },
}


def decision_process(table: dict = TWO_STATES, start: int = 0, discount: float = 0.99) -> Game:
    def outcomes_of(transitions):
        outcomes = {}
        for k, (chance, state, reward, terminated) in enumerate(transitions):
            after = "over" if terminated else int(state)  # it may be numpy's
            outcomes[k, "go on"] = Next(after, cost=reward, weight=chance * discount)
            outcomes[k, "stop"] = Next("over", cost=reward, weight=chance * (1 - discount))
        return outcomes

    def actions(state):
        if state != "over":
            for action, transitions in table[state].items():
                yield action, outcomes_of(transitions)

    return Game.from_moves(start, actions, objective=Chance(), maximize=True)


if __name__ == "__main__":
    print(round(solve(decision_process()).value, 6))
