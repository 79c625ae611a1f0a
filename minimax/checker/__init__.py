"""The checker of proofs. It solves nothing, and trusts only the game's rules and exact arithmetic.

- ``rules`` reads a game: its ends, its moves and what they lead to.
- ``line`` checks the short proof of a search on a line.
- ``general`` checks the proof of any other game.

docs/theory.md says why a proof that passes is true.
"""

from minimax.checker.general import GeneralChecker
from minimax.checker.line import check_line_proof
from minimax.checker.rules import exactly
from minimax.errors import MinimaxError, RuleError, describe_failure
from minimax.model.definition import Definition
from minimax.model.proofs import GeneralProof, LineProof


def check_proof(game: Definition, proof: LineProof | GeneralProof) -> None:
    """Raise `ProofError` unless the game's value is the proof's."""
    try:
        exactly(proof.value)
        if isinstance(proof, LineProof):
            check_line_proof(game, proof)
        else:
            GeneralChecker(game, proof).check()
    except (MinimaxError, MemoryError):
        raise
    except Exception as error:
        raise RuleError(f"A rule of the game failed: {describe_failure(error)}") from error
