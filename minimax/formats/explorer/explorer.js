// Nodes are in preorder, so every pass over them is a loop: a strategy may be very deep.
// All text goes in through textContent.
for (const root of document.querySelectorAll(".minimax-explorer:not([data-ready])")) {
  const HEADING = 21, LINE = 15, GAP = 14, MIN_ZOOM = 0.12, READABLE = 0.6, MAX_ZOOM = 3, STEPS_SHOWN = 8;
  const $ = (selector) => root.querySelector(selector);
  const data = JSON.parse($("script[type='application/json']").textContent);
  const svg = $(".tree"), canvas = $("canvas"), input = $(".find input");
  const font = getComputedStyle(root).fontFamily;
  const ruler = document.createElement("canvas").getContext("2d");
  const prefix = `n${Math.random().toString(36).slice(2)}-`;
  const nodes = readNodes(), first = nodes[0];
  const view = { x: 0, y: 0, zoom: 1 }, drawn = new Map();
  let shown = [], path = new Set(), current = first, frame = 0, backdrop = null;
  const extent = { least: 0, most: 0 };
  for (const { paid, total } of data.hasSecret ? nodes : []) {
    extent.least = Math.min(extent.least, paid, total);
    extent.most = Math.max(extent.most, paid, total);
  }

  function readNodes() {
    const text = (number) => data.texts[number], all = [];
    for (const row of data.nodes) {
      const [above, marked, chosen, facts, heading, details, way, moves, lo, hi, paid, total] = row;
      const [kind, paidText, moveCount] = facts.map(text), parent = all[above];
      const node = {
        id: all.length, parent, children: [], depth: parent ? parent.depth + 1 : 0, open: false,
        kind, marked, chosen, moves, moveCount, paidText, paid, total,
        heading: heading.map(text), details: details.map(text), way: way.map(text),
      };
      if (data.hasSecret) [node.lo, node.hi] = [BigInt(text(lo)), BigInt(text(hi))];
      parent?.children.push(node);
      all.push(node);
    }
    return all;
  }

  function element(tag, parent, text = "", attributes = {}) {
    const made = document.createElementNS(parent.namespaceURI, tag);
    for (const name in attributes) made.setAttribute(name, attributes[name]);
    made.textContent = text;
    return parent.appendChild(made);
  }

  // The tree

  function widest(lines, style) {
    if (ruler.style !== style) ruler.font = `${(ruler.style = style)} ${font}`;
    return Math.max(0, ...lines.map((line) => ruler.measureText(line).width));
  }

  function layOut() {
    shown = [];
    for (const node of nodes) {
      node.isShown = !node.parent || (node.parent.isShown && node.parent.open);
      if (node.isShown) shown.push(node);
    }
    const fresh = shown.filter((node) => !node.width);
    for (const node of fresh) node.width = widest(node.heading, "bold 17px");
    for (const node of fresh) {
      node.width = Math.max(28, node.width, widest(node.details, "12px")) + 18;
      node.room = Math.max(node.width, widest(node.way, "12px")) + GAP;
      node.height = HEADING * node.heading.length + LINE * node.details.length + 12;
    }
    const heights = [], ways = [], tops = [0];
    for (const { depth, height, way } of shown) {
      heights[depth] = Math.max(heights[depth] ?? 0, height);
      ways[depth] = Math.max(ways[depth] ?? 0, LINE * way.length);
    }
    for (let d = 1; d < heights.length; d++) tops[d] = tops[d - 1] + heights[d - 1] + ways[d] + 46;
    const below = (node) => (node.open ? node.children : []), upwards = [...shown].reverse();
    for (const node of upwards) {
      node.inner = below(node).reduce((sum, child) => sum + child.span, 0);
      node.span = Math.max(node.room, node.inner);
    }
    first.left = 0;
    for (const node of shown) {
      let left = node.left + (node.span - node.inner) / 2;
      for (const child of below(node)) [child.left, left] = [left, left + child.span];
      node.y = tops[node.depth];
      node.fork = node.y - ways[node.depth] - 22;
    }
    for (const node of upwards) {
      const ends = below(node), least = node.left + node.room / 2;
      const middle = ends.length ? (ends[0].x + ends.at(-1).x) / 2 : least;
      node.x = Math.min(Math.max(middle, least), least + node.span - node.room);
    }
    first.reach = tops.at(-1) + heights.at(-1);
  }

  function boxFor(node) {
    const { width, height } = node, level = node.depth + 1;
    const box = element("g", $(".boxes"), "", { id: prefix + node.id, role: "treeitem", "aria-level": level });
    box.node = node;
    node.way.forEach((line, k) =>
      element("text", box, line, { class: "way", y: LINE * (k + 1 - node.way.length) - 7 }));
    element("rect", box, "", { x: -width / 2, width, height });
    let y = 1;
    for (const line of node.heading) element("text", box, line, { class: "heading", y: (y += HEADING) });
    for (const line of node.details) element("text", box, line, { y: (y += LINE) });
    if (node.children.length) {
      element("circle", box, "", { cy: height + 7, r: 9, class: "handle" });
      box.sign = element("text", box, "", { y: height + 11, class: "sign handle", "aria-hidden": true });
    }
    return box;
  }

  // Only what is in sight is in the document, which keeps a large tree smooth.
  function draw() {
    cancelAnimationFrame(frame);
    frame = 0;
    const { width, height } = svg.getBoundingClientRect(), { x, y, zoom } = view;
    const [left, right, top, bottom] = [-x, width - x, -y, height - y].map((side) => side / zoom);
    const meets = (x1, x2, y1, y2) => x2 > left && x1 < right && y2 > top && y1 < bottom;
    const edges = ["", "", ""], kept = new Set();
    for (const node of shown) {
      const { parent } = node, isLit = path.has(node);
      if (parent && meets(Math.min(node.x, parent.x), Math.max(node.x, parent.x), parent.y, node.y)) {
        const line = `M${parent.x} ${parent.y + parent.height}V${node.fork}H${node.x}V${node.y}`;
        edges[isLit ? 2 : node.marked] += line;
      }
      const half = node.room / 2;
      if (node !== current && !meets(node.x - half, node.x + half, node.fork, node.y + node.height + 16)) continue;
      if (!drawn.has(node)) drawn.set(node, boxFor(node));
      const box = drawn.get(node), state = [node.x, node.y, isLit, node === current, node.open].join();
      kept.add(node);
      if (box.state === state) continue;
      box.state = state;
      box.setAttribute("transform", `translate(${node.x} ${node.y})`);
      box.setAttribute("class", `node ${node.kind}${node.marked ? " marked" : ""}${isLit ? " lit" : ""}`);
      box.setAttribute("aria-selected", node === current);
      if (box.sign) {
        box.setAttribute("aria-expanded", node.open);
        box.sign.textContent = node.open ? "−" : "+";
      }
    }
    for (const [node, box] of drawn) if (!kept.has(node)) { box.remove(); drawn.delete(node); }
    root.querySelectorAll(".edges").forEach((line, k) => line.setAttribute("d", edges[k]));
    $(".scene").setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
    svg.setAttribute("aria-activedescendant", prefix + current.id);
  }

  function drawSoon() {
    frame ||= requestAnimationFrame(draw);
  }

  function zoomBy(factor, x = svg.clientWidth / 2, y = svg.clientHeight / 2) {
    const by = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, view.zoom * factor)) / view.zoom;
    Object.assign(view, { x: x - (x - view.x) * by, y: y - (y - view.y) * by, zoom: view.zoom * by });
    drawSoon();
  }

  function zoomToFit() {
    return Math.min(1.1, (svg.clientWidth - 20) / first.span, (svg.clientHeight - 90) / first.reach);
  }

  function fit(least = MIN_ZOOM) {
    view.zoom = Math.max(least, zoomToFit());
    const middle = first.span * view.zoom > svg.clientWidth ? first.x : first.span / 2;
    Object.assign(view, { x: svg.clientWidth / 2 - middle * view.zoom, y: 20 });
    draw();
  }

  // The node that was acted on stays where it is on the screen.
  function reshape(anchor, change) {
    const { x, y } = anchor;
    change();
    layOut();
    view.x += (x - anchor.x) * view.zoom;
    view.y += (y - anchor.y) * view.zoom;
  }

  function bringIntoSight(node) {
    const x = view.x + node.x * view.zoom, y = view.y + node.y * view.zoom;
    const half = (node.room / 2) * view.zoom, under = (node.height + (node.open && node.children.length ? 160 : 20)) * view.zoom + 50;
    if (x < half || x > svg.clientWidth - half) view.x += svg.clientWidth / 2 - x;
    view.y += Math.max(50 * Math.sign(node.depth) + 20, Math.min(y, svg.clientHeight - under)) - y;
  }

  function goTo(node, opens = true) {
    path = new Set();
    for (let step = node; step; step = step.parent) path.add(step);
    reshape([...path].find((step) => step.isShown), () => {
      for (const step of path) step.open ||= step !== node || opens;
    });
    current = node;
    bringIntoSight(node);
    draw();
    showPlay();
    showMoves();
    showProfile();
  }

  // As much of the path as stays readable, and always its end.
  function framePath() {
    let left = current.x, right = current.x;
    for (const { x, room } of path) [left, right] = [Math.min(left, x - room), Math.max(right, x + room)];
    const zoom = Math.min((svg.clientWidth - 20) / (right - left), (svg.clientHeight - 90) / first.reach);
    view.zoom = Math.max(READABLE, Math.min(1, zoom));
    Object.assign(view, { x: svg.clientWidth / 2 - ((left + right) / 2) * view.zoom, y: 20 });
    bringIntoSight(current);
    draw();
  }

  function foldAll() {
    for (const node of nodes) node.open = false;
  }

  function toggle(node) {
    node.open = !node.open;
    goTo(node, false);
  }

  // The panel

  function showPlay() {
    const isCut = current.kind.endsWith("cut"), isOver = !current.children.length && !isCut;
    const paid = data.paidWord && !isOver && current.paidText !== "0";
    const facts = [...current.details, ...(paid ? [`${data.paidWord} ${current.paidText} so far`] : [])];
    if (isCut) facts.push("the file is cut here");
    $(".standing strong").textContent = current.heading.join(" ");
    $(".standing span").textContent = facts.join(" · ");
    const hadFocus = $(".answers").contains(document.activeElement);
    $(".answers").replaceChildren();
    for (const child of current.children) {
      const style = { class: child.marked ? "marked" : "" };
      element("button", $(".answers"), child.way.join(", ") || "go on", style).onclick = () => goTo(child);
    }
    for (const name of ["back", "restart"]) $(`[data-do=${name}]`).disabled = !current.parent;
    if (hadFocus) ($(".answers button") ?? $("[data-do=restart]")).focus({ preventScroll: true });
    const steps = [...path].slice(0, -1).slice(0, STEPS_SHOWN).reverse();
    $(".steps").replaceChildren();
    $(".steps").start = current.depth - steps.length + 1;
    for (const { parent, way } of steps) {
      element("li", $(".steps"), [parent.heading.join(" "), way.join(", ")].filter(Boolean).join(": "));
    }
  }

  function showMoves() {
    const texts = current.moves.map((number) => data.texts[number]), count = texts.length / 2;
    const isAll = current.moveCount === count.toLocaleString("en");
    $(".moves").hidden = !count;
    $(".moves h2").textContent = isAll ? "Every move here" : `${count} of the ${current.moveCount} moves here`;
    $(".moves tbody").replaceChildren();
    const best = texts[2 * current.chosen + 1];
    for (let k = 0; k < count; k++) {
      const isTie = texts[2 * k + 1] === best && !best.includes("≈");
      const row = element("tr", $(".moves tbody"), "", { class: k === current.chosen ? "chosen" : isTie ? "tie" : "" });
      for (const text of texts.slice(2 * k, 2 * k + 2)) element("td", row, text);
    }
    const list = $(".moves div");
    list.scrollTop = ($(".moves .chosen")?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  function showProfile() {
    if (!data.hasSecret) return;
    const width = canvas.clientWidth, height = canvas.clientHeight, pen = canvas.getContext("2d");
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const color = (name) => getComputedStyle(root).getPropertyValue(`--${name}`);
    const { least, most } = extent, count = Number(first.hi - first.lo) + 1;
    const down = (amount) => ((amount - least) / (most - least || 1)) * (height - 20);
    const slab = (node, from, to, thinnest = 0) => [
      (Number(node.lo - first.lo) / count) * width, down(from),
      Math.max(thinnest, ((Number(node.hi - node.lo) + 1) / count) * width), down(to) - down(from),
    ];
    if (backdrop?.width !== width) {
      backdrop = { width, columns: [], boxes: [] };
      for (const node of nodes) {
        const box = slab(node, node.parent?.paid ?? 0, node.paid), { columns } = backdrop;
        if (box[2] > 2 && Math.abs(box[3]) > 2) backdrop.boxes.push(box);
        if (node.children.length) continue;
        for (let x = Math.floor(box[0]); x <= box[0] + box[2] - 0.5 || x < box[0] + 1e-9; x++) {
          columns[x] = Math.max(columns[x] ?? -Infinity, down(node.total));
        }
      }
    }
    pen.fillStyle = color("pale");
    backdrop.columns.forEach((bottom, x) => pen.fillRect(x, down(0), 1, bottom - down(0)));
    pen.fillStyle = color("lit");
    let from = current;  // steps thinner than a pixel are joined
    for (const node of path) {
      if (node.parent && Math.abs(down(node.paid) - down(from.paid)) < 1) continue;
      pen.fillRect(...slab(from, node.paid, from.paid, 2));
      from = node;
    }
    pen.strokeStyle = color("panel");
    for (const box of backdrop.boxes) pen.strokeRect(...box);
    pen.strokeStyle = color("lit");
    pen.lineWidth = 2;
    pen.strokeRect(...slab(current, current.paid, current.total, 1));
    pen.strokeStyle = pen.fillStyle = color("strong");
    pen.lineWidth = 1;
    pen.setLineDash([5, 3]);
    pen.strokeRect(-2, down(first.total), width + 4, 0);
    pen.font = `bold 12px ${font}`;
    pen.fillText(data.value, 0, down(first.total) + 14);
  }

  // Finding

  function holding(secret) {
    let node = first;
    while (node.children.length) node = node.children.find((child) => child.lo <= secret && secret <= child.hi);
    return node;
  }

  function find(query) {
    const names = data.names.map((number) => data.texts[number]), lower = query.toLowerCase();
    const digits = query.replace(/[,_ ]/g, ""), number = /^-?\d+$/.test(digits) ? BigInt(digits) : null;
    const byName = (test) => {
      const place = names.findIndex(test);
      return place < 0 ? null : holding(first.lo + BigInt(place));
    };
    const byHeading = (test) => nodes.find((node) => test(node.heading.join(" ")));
    const isSame = (text) => text === query, isWithin = (text) => text.toLowerCase().includes(lower);
    const isSecret = data.hasSecret && number !== null && first.lo <= number && number <= first.hi;
    if (data.hasSecret && number !== null && !isSecret && !names.length) return null;
    return byName(isSame) ?? (isSecret ? holding(number) : null) ?? byHeading(isSame) ?? byName(isWithin) ?? byHeading(isWithin);
  }

  function search() {
    const query = input.value.trim(), node = query ? find(query) : first;
    const moves = node && `${node.depth.toLocaleString("en")} move${node.depth === 1 ? "" : "s"}`;
    const found = node?.kind.endsWith("cut") ? `The file is cut after ${moves}` : `Reached in ${moves}`;
    $(".find output").textContent = !query ? "" : node ? found : "Not in this tree";
    foldAll();
    goTo(node ?? first);
    framePath();
  }

  // Controls

  const beside = (step) => {
    const level = shown.filter((node) => node.depth === current.depth);
    goTo(level[level.indexOf(current) + step] ?? current, false);
  };
  const actions = {
    zoomIn: () => zoomBy(1.3),
    zoomOut: () => zoomBy(1 / 1.3),
    fit: () => fit(),
    openAll: () => { reshape(current, () => nodes.forEach((node) => (node.open = true))); draw(); },
    foldAll: () => { foldAll(); goTo(first); fit(); },
    back: () => goTo(current.parent ?? first),
    restart: () => goTo(first),
  };
  const keys = {
    ArrowUp: actions.back,
    ArrowDown: () => goTo(current.children.find((child) => child.marked) ?? current.children[0] ?? current, false),
    ArrowLeft: () => beside(-1),
    ArrowRight: () => beside(1),
    Enter: () => toggle(current),
    " ": () => toggle(current),
    Home: actions.restart,
    "+": actions.zoomIn, "=": actions.zoomIn, "-": actions.zoomOut, 0: actions.fit,
    "/": () => input.focus(),
  };
  for (const button of root.querySelectorAll("[data-do]")) button.onclick = actions[button.dataset.do];
  root.onkeydown = (event) => {
    const { target, key } = event, presses = target.matches("button") && (key === "Enter" || key === " ");
    const isOurs = keys[key] && !presses && !target.matches("input, .moves div");
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  };
  input.oninput = search;
  $(".find").onsubmit = (event) => { event.preventDefault(); search(); svg.focus(); };
  canvas.onclick = (event) => {
    const share = BigInt(Math.min(9999, Math.max(0, Math.floor((1e4 * event.offsetX) / canvas.clientWidth))));
    goTo(holding(first.lo + ((first.hi - first.lo + 1n) * share) / 10000n));
  };

  const pointers = new Map();
  let pressed = null, dragged = 0;
  const placeOf = (event) => {
    const { left, top } = svg.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), ...placeOf(event));
  }, { passive: false });
  svg.onpointerdown = (event) => {
    if (event.button) return;
    [pressed, dragged] = [pointers.size ? null : event.target, 0];
    pointers.set(event.pointerId, placeOf(event));
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [x0, y0] = pointers.get(event.pointerId), [x, y] = placeOf(event);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, [x, y]);
    dragged += Math.hypot(x - x0, y - y0);
    if (other) {
      const apart = (u, v) => Math.hypot(u - other[0], v - other[1]) || 1;
      zoomBy(apart(x, y) / apart(x0, y0), ...other);
    } else {
      view.x += x - x0;
      view.y += y - y0;
      drawSoon();
    }
  };
  svg.onpointercancel = (event) => pointers.delete(event.pointerId);
  svg.onpointerup = (event) => {
    const node = pointers.delete(event.pointerId) && dragged < 8 && pressed?.closest(".node")?.node;
    if (node && (node === current || pressed.matches(".handle"))) toggle(node);
    else if (node) goTo(node);
  };

  // The start: as many levels as stay readable.

  root.dataset.ready = "";
  input.placeholder = input.ariaLabel = data.hasSecret ? "Type a secret or a label" : "Type a move or an outcome";
  $(".key").textContent = data.captions.join(" ");
  $(".profile").hidden = !data.hasSecret;
  if (data.isCut) {
    const depth = nodes.find((node) => node.kind.endsWith("cut")).depth.toLocaleString("en");
    $(".cut-notice").hidden = false;
    $(".cut-notice").textContent = `This file is cut at depth ${depth}. Play goes on below the dashed boxes: draw it with a larger depth, or from a later state.`;
  }
  const openTo = (depth) => { nodes.forEach((node) => (node.open = node.depth < depth)); layOut(); };
  let levels = 1;
  do openTo(++levels); while (levels < 9 && zoomToFit() > READABLE);
  openTo(levels - 1);
  goTo(first);
  fit(READABLE);
  if (root.parentNode === document.body && window === window.top) svg.focus({ preventScroll: true });
  let known = svg.clientWidth;
  new ResizeObserver(() => {
    if (!known) fit(READABLE);
    else view.x += (svg.clientWidth - known) / 2;
    known = svg.clientWidth;
    drawSoon();
    showProfile();
  }).observe($(".stage"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showProfile);
}
