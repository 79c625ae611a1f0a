"""One state's work, written in the compiled subset around the rules of play.

These functions are only ever translated, never run. ``table`` and ``graph`` stand for the
operations on the machine code's memory.
"""

# mypy: allow-untyped-defs, allow-untyped-calls
LOOKAHEAD = 16  # how many of a state's moves are tried for a win at once


def state_value(rules, table, state):
    """One step of the recurrence, with the next states' values from the table."""

    def value_after(branch):
        if _is_empty(rules, branch.after):
            return rules.paid_at_end(branch.after)
        return table.value_of(branch.after)

    def worth_of(state, move, outcome, best):
        choice = rules.choice_from(state, move, outcome)
        to_beat = best if table.cuts_off else None
        return None if choice is None else rules.worth_from(state, choice, value_after, to_beat)

    return rules.value_from(state, lambda *listed: table.by_place(worth_of, *listed))


def state_bound(rules, table, state, alpha, beta):
    """The same by alpha-beta: the value if it lies between the two, or else a bound beyond them."""

    def worth_of(state, move, outcome, best):
        floor = alpha if best is None or best < alpha else best

        def value_after(branch):
            if _is_empty(rules, branch.after):
                return rules.paid_at_end(branch.after)
            low, high = floor - branch.cost, beta - branch.cost
            low, high = (low, high) if branch.again else (-high, -low)
            return table.bound_of(branch.after, low, high)

        choice = rules.choice_from(state, move, outcome)
        return None if choice is None else rules.worth_from(state, choice, value_after, best)

    return rules.value_from(state, worth_of, beta)


def _is_empty(rules, state):
    """Whether a state is an empty interval, which has no place in the table and must be over."""
    if rules.form.has_split and rules.has_rival and state.lo > state.hi:
        assert rules.form.is_over(state)
        return True
    return False


def wins_at_once(rules, state):
    """Under `WinLose`: whether one of the first moves plainly ends the game with a win."""

    def is_won(branch):
        if not rules.form.is_over(branch.after):
            for _ in rules.form.listed(branch.after):
                return False
        return rules.paid_at_end(branch.after) == (1 if branch.again else -1)

    tried = 0
    if not rules.form.is_over(state):
        for move, outcome in rules.form.listed(state):
            choice = rules.choice_from(state, move, outcome)
            if choice is not None and all(is_won(branch) for branch in choice.branches):
                return True
            tried += 1
            if tried == LOOKAHEAD:
                break
    return False


def list_moves(rules, graph, state):
    """Add a state's moves to the graph; or its value, if it has none."""
    if rules.form.is_over(state):
        return graph.add_end(rules.paid_at_end(state))
    has_moves = has_choice = False
    for move, outcome in rules.form.listed(state):
        has_moves = True
        choice = rules.choice_from(state, move, outcome)
        if choice is not None:
            has_choice = True
            for branch in choice.branches:
                graph.add_answer(branch.after, branch.cost, branch.weight, branch.again)
            graph.end_move(move)
    return None if has_choice else graph.add_end(rules.without_choice(state, has_moves))
