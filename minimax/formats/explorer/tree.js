// Lays out the open part of the tree, and draws what is in sight.
const HEADING = 21, LINE = 16, GAP = 14;
const TOO_SMALL = 0.12;  // below this zoom boxes are specks, so only lines are drawn
const svg = $(".tree"), font = getComputedStyle(root).fontFamily;
const ruler = document.createElement("canvas").getContext("2d");
const idPrefix = `n${Math.random().toString(36).slice(2)}-`;
const headingLines = new Map(data.headingLines), detailLines = new Map(data.detailLines);
const view = { x: 0, y: 0, zoom: 1 }, drawn = new Map();
let opened = new Set(), unfolded = [], lit = new Set(), frame = 0;

// The lines of some texts. Those of a text with columns share their left edge.
function measured(texts, isHeading) {
  return texts.flatMap((text) => {
    const isFixed = hasColumns(text), lines = (isHeading ? headingLines : detailLines).get(text) ?? text.split("\n");
    const style = `${isHeading ? "bold 17px" : "13px"} ${isFixed ? "monospace" : font}`;
    if (ruler.style !== style) ruler.font = ruler.style = style;
    const width = lines.reduce((most, line) => Math.max(most, ruler.measureText(line).width), 0);
    return lines.map((line) => ({ line, width, isFixed }));
  });
}

function detailsOf(node) {
  const { isEnd, possible, standing } = node.place;
  const again = !node.isReturn ? "" : isRetry(node) ? "try again" : "back to an earlier box";
  return [isEnd ? "" : possible, ...standing, summaryOf(node), again].filter(Boolean);
}

// The label of the line into a box.
function wayTo({ way, searched }) {
  if (!way) return [];
  const rating = searched?.isPruned ? "cut off by alpha-beta" : way.isBest ? "a best move" : "";
  return [way.move, way.said, [way.price, way.odds].filter(Boolean).join(" · "), rating].filter(Boolean);
}

function shownBelow(node) {
  return opened.has(node) ? childrenOf(node) : [];
}

function measure(node) {
  const widest = (lines) => lines.reduce((most, { width }) => Math.max(most, width), 0);
  const heading = measured([node.place.heading], true), details = measured(detailsOf(node)), way = measured(wayTo(node));
  node.lines = { heading, details, way };
  node.width = Math.max(28, widest(heading), widest(details)) + 18;
  node.room = Math.max(node.width, widest(way)) + GAP;
  node.height = HEADING * heading.length + LINE * details.length + 12;
}

function layOut() {
  for (const node of unfolded) node.isShown = false;
  unfolded = [first];
  for (const node of unfolded) {
    node.isShown = true;
    for (const child of shownBelow(node)) unfolded.push(child);
  }
  const heights = [], ways = [], tops = [0];
  for (const node of unfolded) {
    if (!node.lines) measure(node);
    heights[node.depth] = Math.max(heights[node.depth] ?? 0, node.height);
    ways[node.depth] = Math.max(ways[node.depth] ?? 0, LINE * node.lines.way.length);
  }
  for (let d = 1; d < heights.length; d++) tops[d] = tops[d - 1] + heights[d - 1] + ways[d] + 50;
  const upwards = [...unfolded].reverse();
  for (const node of upwards) {
    node.inner = shownBelow(node).reduce((sum, child) => sum + child.span, 0);
    node.span = Math.max(node.room, node.inner);
  }
  first.left = 0;
  for (const node of unfolded) {
    let left = node.left + (node.span - node.inner) / 2;
    for (const child of shownBelow(node)) [child.left, left] = [left, left + child.span];
    node.y = tops[node.depth];
    node.fork = node.y - ways[node.depth] - 22;
  }
  for (const node of upwards) {
    const ends = shownBelow(node), least = node.left + node.room / 2;
    const middle = ends.length ? (ends[0].x + ends.at(-1).x) / 2 : least;
    node.x = Math.min(Math.max(middle, least), least + node.span - node.room);
  }
}

function boxFor(node) {
  const { width, height, lines, place } = node;
  const box = element("g", $(".boxes"), "", {
    id: idPrefix + node.id, role: "treeitem", "aria-level": node.depth + 1,
    "aria-posinset": node.rank + 1, "aria-setsize": node.parent?.place.ways.length ?? 1,
    "aria-label": [...wayTo(node), place.heading, ...detailsOf(node)].join(", "),
  });
  const put = ({ line, width, isFixed }, name, y) =>
    element("text", box, line, { class: isFixed ? `${name} columns` : name, x: isFixed ? -width / 2 : 0, y });
  box.node = node;
  const half = Math.max(0, ...lines.way.map((line) => line.width)) / 2, top = -LINE * lines.way.length - 4;
  if (half) element("path", box, "", { class: "plate", d: `M${-half} ${top}H${half}V-4H${-half}Z` });
  lines.way.forEach((line, k) => put(line, "way", LINE * (k + 1 - lines.way.length) - 7));
  element("rect", box, "", { x: -width / 2, width, height, rx: place.isEnd ? 10 : 0 });
  let y = 1;
  for (const line of lines.heading) put(line, "heading", (y += HEADING));
  for (const line of lines.details) put(line, "detail", (y += LINE));
  if (place.ways.length) {
    element("circle", box, "", { cy: height + 9, r: 11, class: "handle" });
    box.sign = element("text", box, "", { y: height + 13, class: "sign handle", "aria-hidden": true });
  }
  return box;
}

// Where chance picks the answers, a line's width says how likely it is, and nothing else.
function edgeStyle(node) {
  const layer = lit.has(node) ? "lit" : node.isMarked ? "marked" : "plain";
  const width = data.hasChances ? 1 + 10 * Math.sqrt(node.chance) : { plain: 1.2, marked: 3, lit: 4 }[layer];
  return `${layer} ${width.toFixed(1)}`;
}

function drawBox(node) {
  if (!drawn.has(node)) drawn.set(node, boxFor(node));
  const box = drawn.get(node), isLit = lit.has(node);
  const state = [node.x, node.y, isLit, node === selected, opened.has(node)].join();
  if (box.state === state) return;
  box.state = state;
  box.setAttribute("transform", `translate(${node.x} ${node.y})`);
  const marks = { marked: node.isMarked, lit: isLit, pruned: node.searched?.isPruned };
  box.setAttribute("class", ["node", node.place.kind, ...Object.keys(marks).filter((name) => marks[name])].join(" "));
  box.setAttribute("aria-selected", node === selected);
  if (box.sign) {
    box.setAttribute("aria-expanded", opened.has(node));
    box.sign.textContent = opened.has(node) ? "−" : "+";
  }
}

// Only what is in sight is in the document, which keeps a large tree smooth.
function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  const { width, height } = svg.getBoundingClientRect(), { x, y, zoom } = view, isTiny = zoom < TOO_SMALL;
  const [left, right, top, bottom] = [-x, width - x, -y, height - y].map((side) => side / zoom);
  const meets = (x1, x2, y1, y2) => x2 > left && x1 < right && y2 > top && y1 < bottom;
  const edges = new Map(), kept = new Set([selected]);
  for (const node of unfolded) {
    const { parent } = node, half = node.room / 2;
    if (parent && meets(Math.min(node.x, parent.x), Math.max(node.x, parent.x), parent.y, node.y)) {
      const style = edgeStyle(node), line = `M${parent.x} ${parent.y + parent.height}V${node.fork}H${node.x}V${node.y}`;
      edges.set(style, (edges.get(style) ?? "") + line);
    }
    if (!isTiny && meets(node.x - half, node.x + half, node.fork, node.y + node.height + 20)) kept.add(node);
  }
  kept.forEach(drawBox);
  for (const [node, box] of drawn) if (!kept.has(node)) { box.remove(); drawn.delete(node); }
  for (const layer of root.querySelectorAll(".edges")) layer.replaceChildren();
  for (const [style, d] of edges) {
    const [layer, thickness] = style.split(" ");
    element("path", $(`.edges.${layer}`), "", { d, "stroke-width": thickness * Math.max(1, 0.4 / zoom) });
  }
  const pin = { cx: x + selected.x * zoom, cy: y + selected.y * zoom, r: isTiny ? 7 : 0 };
  for (const name in pin) $(".pin").setAttribute(name, pin[name]);
  $(".scene").setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
  svg.setAttribute("aria-activedescendant", idPrefix + selected.id);
}

function drawSoon() {
  frame ||= requestAnimationFrame(draw);
}
