// Which nodes are open, and which part of the tree is in sight at what zoom.
const READABLE = 0.93;  // the page never chooses a smaller zoom unasked: details stay 12 pixels high
const MOST_OPENED = 25000;  // boxes
const MAX_ZOOM = 3, MARGIN = 16, TOOLS = 56;  // the buttons cover the bottom of the stage

function boundsOf(some) {
  const bounds = { left: Infinity, right: -Infinity, bottom: 0 };
  for (const { x, y, room, height } of some) {
    bounds.left = Math.min(bounds.left, x - room / 2);
    bounds.right = Math.max(bounds.right, x + room / 2);
    bounds.bottom = Math.max(bounds.bottom, y + height + 20);
  }
  return bounds;
}

function zoomFor({ left, right, bottom }) {
  const across = (svg.clientWidth - MARGIN) / (right - left), down = (svg.clientHeight - MARGIN - TOOLS) / bottom;
  return Math.max(1e-9, Math.min(1.1, across, down));
}

function centreOn({ left, right }, zoom) {
  Object.assign(view, { zoom, x: svg.clientWidth / 2 - ((left + right) / 2) * zoom, y: MARGIN });
}

// The whole open tree if its boxes can be made out, and always the whole path to the selected box.
function fit() {
  const whole = boundsOf(unfolded), path = boundsOf(lit);
  if (zoomFor(whole) >= TOO_SMALL) centreOn(whole, zoomFor(whole));
  else centreOn(path, Math.min(TOO_SMALL, zoomFor(path)));
  draw();
}

// As much as stays readable, and always the selected box.
function frameReadably() {
  const whole = boundsOf(unfolded), zoom = zoomFor(whole);
  centreOn(zoom >= READABLE ? whole : boundsOf(lit), Math.max(READABLE, zoom));
  bringIntoSight(selected);
  draw();
}

function bringIntoSight(node) {
  const { zoom } = view, y = view.y + node.y * zoom, width = svg.clientWidth;
  const family = boundsOf([node, ...shownBelow(node)]);
  const { left, right } = (family.right - family.left) * zoom <= width ? family : boundsOf([node]);
  if (view.x + left * zoom < 0 || view.x + right * zoom > width) view.x = (width - (left + right) * zoom) / 2;
  const end = shownBelow(node)[0] ?? node;
  const lowest = svg.clientHeight - TOOLS - (end.y + end.height + 20 - node.y) * zoom;
  const highest = MARGIN + (node.parent ? Math.min(50, 50 * zoom) : 0);
  view.y += Math.max(highest, Math.min(y, lowest)) - y;
}

function zoomAround(factor, x, y) {
  const least = Math.min(TOO_SMALL, view.zoom, zoomFor(boundsOf(lit)));
  const zoom = Math.min(MAX_ZOOM, Math.max(least, view.zoom * factor)), by = zoom / view.zoom;
  Object.assign(view, { x: x - (x - view.x) * by, y: y - (y - view.y) * by, zoom });
  drawSoon();
}

function zoomOnSelected(factor) {
  zoomAround(factor, view.x + selected.x * view.zoom, view.y + selected.y * view.zoom);
  bringIntoSight(selected);
  draw();
}

// The anchor stays where it is on the screen while nodes open or fold.
function reshape(anchor, change) {
  const { x, y } = anchor;
  change();
  layOut();
  view.x += (x - anchor.x) * view.zoom;
  view.y += (y - anchor.y) * view.zoom;
}

function revealSelected(opens) {
  const path = pathTo(selected);
  lit = new Set(path);
  reshape(path.findLast((node) => node.isShown), () => {
    for (const node of path) if (node !== selected || opens) opened.add(node);
  });
  bringIntoSight(selected);
  draw();
}

function toggle(node) {
  reshape(node, () => opened.delete(node) || opened.add(node));
  if (selected.isShown) draw();
  else go(node, { opens: false });
}

// A tree that is larger opens as far as MOST_OPENED, level by level.
function openAll() {
  const nodes = unfoldedTo(data.interval ? Infinity : MOST_OPENED);
  reshape(selected, () => nodes.forEach((node) => node.parent && opened.add(node.parent)));
  draw();
}

// The way to the selected box stays open.
function foldAll() {
  opened = new Set(lit);
  layOut();
  frameReadably();
}

function openReadableLevels() {
  opened = new Set([first]);
  for (let depth = 1; depth < 8; depth++) {
    layOut();
    const level = unfolded.filter((node) => node.depth === depth && !node.isReturn);
    for (const node of level) opened.add(node);
    layOut();
    if (zoomFor(boundsOf(unfolded)) >= READABLE) continue;
    for (const node of level) opened.delete(node);
    break;
  }
  layOut();
}
