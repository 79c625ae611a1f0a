"""Restyle a diagram, and put the optimal strategy beside always taking the midpoint."""

from pathlib import Path

import games
import minimax

game = games.bisect(costs=[60, 60, 1, 60, 60, 1, 60, 60])
optimal = minimax.solve(game)
midpoints = minimax.evaluate(game, lambda state: (state.lo + state.hi) // 2)


def mark_cached(node: dict) -> dict[str, str]:
    return {"fillcolor": "#ffe08a", "fontcolor": "black"} if node.get("move") in (3, 6) else {}


def dash_good(edge: dict) -> dict[str, str]:
    return {"style": "dashed"} if edge["answer"] == "good" else {}


for name, strategy in [("optimal", optimal), ("midpoints", midpoints)]:
    tree = strategy.to_networkx()
    tree.graph["name"] = name
    diagram = minimax.to_graphviz(tree, node_attrs=mark_cached, edge_attrs=dash_good)
    minimax.draw_graphviz(diagram, f"{name}.svg")
    print(f"{name}: {strategy.value}")

Path("beside.html").write_text('<img src="optimal.svg"> <img src="midpoints.svg">\n')
