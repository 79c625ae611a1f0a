"""What the two compiled methods share: any trouble becomes a refusal, and Python takes over."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from minimax import clock, notices, resources
from minimax.errors import MinimaxError
from minimax.solvers.base import NO_MACHINE_CODE, Unfit

if TYPE_CHECKING:
    from minimax.jit.translator.machine import Machine
    from minimax.jit.translator.program import Program

P = TypeVar("P", bound="Program")

COMPILING = "compiling the rules"
BAILS_OUT = "a rule raises, play goes round, or a number is too large for it"


def translated(translate: Callable[[], P], verb: str = "take") -> P:
    from minimax.jit.translator.values import Refusal

    try:
        with clock.off_the_clock(COMPILING), clock.alongside(None):
            program = translate()
    except Refusal as refusal:
        place = f" ({refusal.place})" if refusal.place else ""
        raise Unfit(f"can't {verb} these rules{place}: {refusal}") from None
    except MinimaxError:  # a fault in the start state, which memo would raise too
        raise
    except Exception as error:
        raise _our_fault(error) from error
    if not resources.can_run_machine_code():
        raise Unfit(NO_MACHINE_CODE)
    return program


def machine_for(program: "Program") -> "Machine":
    from minimax.jit.translator.machine import Machine

    with clock.off_the_clock(COMPILING):
        return Machine(program)


@contextmanager
def running_machine_code() -> Iterator[None]:
    from minimax.jit.translator.machine import BailedOut

    try:
        yield
    except BailedOut as error:
        raise Unfit(f"had to stop, as it does if {BAILS_OUT}") from error
    except (MinimaxError, MemoryError, Warning):
        raise
    except Exception as error:
        raise _our_fault(error) from error


def _our_fault(error: Exception) -> Unfit:
    """Warn of a fault in the compiler, and return the refusal that falls back to Python.

    Such a fault must not fail the solve, nor be mistaken for a fault in the user's rules.
    """
    notices.warn(
        f"The compiler failed ({type(error).__name__}: {error}), so the rules run in plain Python. "
        "This is a fault in interval-minimax; the result is not affected."
    )
    return Unfit("met a fault of its own")
