"""Making a proof from an optimal policy. Nothing here is trusted: the checker judges the result."""

from minimax.checker import check_proof
from minimax.checker.general import GeneralChecker
from minimax.checker.line import Line, is_line_game, require_few_positions
from minimax.checker.rules import MIXED
from minimax.errors import ProofError, TooLarge, with_all_digits
from minimax.model.mixed import shows_mixed_play
from minimax.model.policy import Policy
from minimax.model.proofs import GeneralProof, LineProof
from minimax.model.rules import Rules
from minimax.model.state import size
from minimax.resources import spare_memory
from minimax.solvers.proving.general import NO_RANK, GeneralProver
from minimax.solvers.proving.line import line_proof

BYTES_A_POSITION = 1_200  # that making and checking a proof on a line takes, as measured


@with_all_digits
def checked_proof(rules: Rules, policy: Policy) -> LineProof | GeneralProof:
    require_provable(rules)
    if is_line_game(rules) and not (line := Line(rules)).has_negative_price:
        check_proof(rules, proof := line_proof(rules, line, policy))
        return proof
    return _checked_and_pruned(rules, GeneralProver(rules, policy).prove())


def require_provable(rules: Rules) -> None:
    """Refuse mixed play, or a search on a line that is too large. This needs no solving."""
    if shows_mixed_play(rules):
        raise ProofError(MIXED)
    if not is_line_game(rules):
        return
    require_few_positions(positions := size(rules.start))
    needed = positions * BYTES_A_POSITION
    if needed > 10**7 and needed > spare_memory():
        raise TooLarge(
            f"A proof for {positions:,} positions needs about {needed // 10**6:,} MB, which is "
            "more than can be spared. Prove a smaller game."
        )


def _checked_and_pruned(rules: Rules, proof: GeneralProof) -> GeneralProof:
    """Drop the claims that the checker doesn't use, so that the numbers have no gaps."""
    checker = GeneralChecker(rules, proof)
    try:
        checker.check()
    except ProofError:
        if rules.value_depends_on_player:  # a claim doesn't say which player is to move
            raise ProofError(NO_RANK.format("a state")) from None
        raise
    used = sorted(set(checker.used.values()))
    if len(used) < len(proof.claims):
        claims = [claim._replace(number=number) for number, claim in enumerate(used, 1)]
        check_proof(rules, proof := proof._replace(claims=claims))
    return proof
