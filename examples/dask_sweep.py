"""Solve hundreds of variants on a local Dask cluster. It needs the extra: pip install ".[dask]"."""

from dask.distributed import Client

import games
import minimax

if __name__ == "__main__":
    sizes, fees = range(400, 2400, 100), range(0, 1500, 100)
    variants = [games.guess(costs=range(fee + 1, fee + n + 1)) for n in sizes for fee in fees]
    # Compiled code releases the GIL, so threads work as well as processes.
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        solutions = client.gather(client.map(minimax.solve, variants))
    plain = next(s for s in solutions if s.game.hi == 1000)
    print(f"{len(solutions)} games; with no fee, n = 1000 costs {plain.value}")
    print(f"it opens with {plain.move()}, and in 1..10 plays {plain.move(minimax.State(1, 10))}")
