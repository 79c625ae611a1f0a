"""Making a proof from an optimal policy. Nothing here is trusted: the checker judges the result."""

from minimax.checker import check_proof
from minimax.checker.line import Line, is_line_game
from minimax.errors import ProofError
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.proofs import GeneralProof, LineProof
from minimax.model.referee import Referee
from minimax.solvers.proving.general import NO_RANK, GeneralProver
from minimax.solvers.proving.line import line_proof


def checked_proof(game: Game, policy: Policy) -> LineProof | GeneralProof:
    proof = _proof(game, policy)
    try:
        check_proof(game, proof)
    except ProofError:
        if Referee(game).favours_a_side:  # a claim doesn't say which player is to move
            raise ProofError(NO_RANK.format("a state")) from None
        raise
    return proof


def _proof(game: Game, policy: Policy) -> LineProof | GeneralProof:
    if is_line_game(game) and not (line := Line(game)).has_negative_price:
        return line_proof(line, policy)
    return GeneralProver(game, policy).prove()
