"""Why a cycle can't be solved, and what would work."""

from minimax.model.stack import COUNT_TURNS

COST_FOR_TWO = (
    "A move on this cycle scores, so endless play has no margin. Keep the score in the state and "
    f"pay it as final=, or {COUNT_TURNS}"
)
GAIN_AGAINST_ADVERSARY = (
    "A move on this cycle gains, which is not solved where an adversary picks the answers. Let no "
    f"move on a cycle gain, or {COUNT_TURNS}"
)
GAINS_FOR_EVER = (
    "Going round gains more than it costs, so there is no best value. Let the cycle cost at least "
    f"what it gains, or {COUNT_TURNS}"
)
