// Boards, which are texts of several lines. What a move changes in one shows where it is made.

function cellsOf(board) {
  return board.replace(/^\n+|\n+$/g, "").split("\n").map((row) => [...row]);
}

// The cells that differ, each as "row,column". There are none if the board changes its shape.
function changedCells(before, after) {
  const [old, now] = [cellsOf(before), cellsOf(after ?? "")];
  if (!after || old.length !== now.length) return [];
  return now.flatMap((row, y) => {
    const columns = Array.from({ length: Math.max(row.length, old[y].length) }, (_, x) => x);
    return columns.filter((x) => (row[x] ?? " ") !== (old[y][x] ?? " ")).map((x) => `${y},${x}`);
  });
}

// `mark` is given each of the `marked` cells, with its element.
function drawBoard(parent, board, marked, mark = () => {}) {
  const rows = cellsOf(board), width = Math.max(...rows.map((row) => row.length));
  const made = element("span", parent, "", { class: "board", style: `--rows: ${rows.length}; --columns: ${width}` });
  rows.forEach((row, y) => {
    if (y) made.append("\n");
    for (let x = 0; x < width; x++) {
      if (marked.has(`${y},${x}`)) mark(`${y},${x}`, element("mark", made, row[x] ?? " "));
      else made.append(row[x] ?? " ");
    }
  });
  made.normalize();
}

// A cell that only one way changes can be pressed, to take that way.
function drawLargeBoard(parent, node) {
  const { board } = node.place, changes = childrenOf(node).flatMap((child) =>
    changedCells(board, child.place.board).map((cell) => [cell, child]));
  const own = new Map([...groupedBy(changes, ([cell]) => cell).values()].filter((all) => all.length === 1).flat());
  drawBoard(parent, board, own, (cell, made) => {
    made.title = stepText(own.get(cell));
    made.onclick = () => answer(own.get(cell));
  });
}

function drawBoardAfter(parent, { parent: before, place }) {
  if (before.place.board && place.board) drawBoard(parent, place.board, new Set(changedCells(before.place.board, place.board)));
}
