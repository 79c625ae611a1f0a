"""Monty Hall: you pick door 1, the host opens another that hides no car, and you may switch."""

from minimax import Chance, Game, equilibrium


def play(state):
    car, opened, chosen = state
    if not car:
        yield "hide the car", {door: (door, 0, 0) for door in (1, 2, 3)}
    elif not opened:
        yield "the host opens", {door: (car, door, 0) for door in (2, 3) if door != car}
    elif not chosen:
        yield "stay", (car, opened, 1)
        yield "switch", (car, opened, 5 - opened)


def sees(state):
    return f"door {state[1]} is open"


def wins(state):
    car, _, chosen = state
    return int(car == chosen)


def monty_hall() -> Game:
    return Game.from_moves(
        (0, 0, 0), play, final=wins, objective=Chance(), maximize=True, sees=sees, name="monty hall"
    )


if __name__ == "__main__":
    found = equilibrium(monty_hall())
    print(found.value, *found.chances("door 3 is open"))
