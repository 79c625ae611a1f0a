// Buttons, keys and pointers, and the start.

function stepAside(step) {
  const level = unfolded.filter((node) => node.depth === selected.depth);
  const next = level[level.indexOf(selected) + step];
  if (next) pointAt(next, false);
}

function stepDown() {
  const next = childrenOf(selected).find((child) => child.isMarked) ?? childrenOf(selected)[0];
  if (next) pointAt(next, false);
}

const actions = {
  zoomIn: () => zoomOnSelected(1.3),
  zoomOut: () => zoomOnSelected(1 / 1.3),
  fit, openAll, foldAll, nextMatch,
  skip: () => leavePlan(false),
  misfit: () => leavePlan(true),
  print: () => window.print(),
  back: goBack,
  restart: () => playFrom(first),
  resume: () => go(played),
  playHere: () => playFrom(current),
};
const keys = {
  ArrowUp: () => pointAt(selected.parent ?? first),
  ArrowDown: stepDown,
  ArrowLeft: () => stepAside(-1),
  ArrowRight: () => stepAside(1),
  Enter: () => toggle(selected),
  " ": () => toggle(selected),
  Home: () => go(first),
  Escape: actions.resume,
  Backspace: actions.back,
  "+": actions.zoomIn, "=": actions.zoomIn, "-": actions.zoomOut, 0: actions.fit,
  "/": () => input.select(),
  a: () => $(".answers button")?.focus(),
  t: () => typing.focus(),
};
for (const control of root.querySelectorAll("[data-do]")) control.onclick = actions[control.dataset.do];

root.onkeydown = (event) => {
  const { target } = event, key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const activates = key === "Enter" || key === " ";
  if (activates && event.repeat && !(key === " " && target.matches("input"))) return event.preventDefault();  // a held key would answer again and again
  if (activates && target !== svg) return;
  const scrolls = target.matches(".steps, .list, .possible ul") && /^(Arrow|Home)/.test(key);
  const types = target.matches("input") && key !== "Escape";
  if (!Object.hasOwn(keys, key) || scrolls || types || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  keys[key]();
};

// The second click of a double click would answer a question that its user has not yet read. Where
// there is nothing new to read, because the move is the same or has one outcome, it counts.
$(".turn").addEventListener("click", (event) => {
  const { place, parent } = current, isPress = event.target.closest("button, .standing mark");
  const isFamiliar = place.ways.length === 1 || (place.heading === parent?.place.heading && !place.board);
  if (event.detail < 2 || !isPress || isFamiliar) return;
  event.stopPropagation();
  giveNotice("That press came too quickly, and was not counted. This is a new step: press again to answer it.");
}, true);

input.oninput = startSearch;
typing.oninput = showButtons;
$(".find").onsubmit = (event) => { event.preventDefault(); submitSearch(); };
$(".reply").onsubmit = (event) => { event.preventDefault(); submitTyped(); };
canvas.onclick = (event) => event.detail > 1 || go(leafHolding(secretAt(event.offsetX)));

const pointers = new Map();
let pressed = null, dragged = 0;

function placeOf(event) {
  const { left, top } = svg.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

svg.addEventListener("wheel", (event) => {
  if (getComputedStyle(svg).touchAction !== "none" && !event.ctrlKey) return;  // a narrow page scrolls
  event.preventDefault();
  zoomAround(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), ...placeOf(event));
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
    zoomAround(apart(x, y) / apart(x0, y0), ...other);
  } else {
    view.x += x - x0;
    view.y += y - y0;
    drawSoon();
  }
};
svg.onpointerup = svg.onpointercancel = (event) => pointers.delete(event.pointerId);
svg.onclick = (event) => {
  const node = dragged < 8 && event.detail < 2 && pressed?.closest(".node")?.node;
  if (node && pressed.matches(".handle")) toggle(node);
  else if (node) pointAt(node);
};

root.dataset.ready = "";
input.placeholder = words.find;
input.setAttribute("aria-label", input.placeholder);
showCaptions();
showProfileAxes();
openReadableLevels();
restorePlace();
frameReadably();
if (ownsAddress) {
  svg.focus({ preventScroll: true });
  addEventListener("popstate", onHistory);
}
let knownWidth = svg.clientWidth;
new ResizeObserver(() => {
  if (knownWidth) view.x += (svg.clientWidth - knownWidth) / 2;
  else frameReadably();  // the page was hidden until now, as in a notebook's closed tab
  if (knownWidth !== svg.clientWidth) bringIntoSight(selected);
  knownWidth = svg.clientWidth;
  drawSoon();
  showProfile();
}).observe($(".stage"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showProfile);
