// Buttons, keys and pointers, and the start.

function stepAside(step) {
  const level = unfolded.filter((node) => node.depth === current.depth);
  const next = level[level.indexOf(current) + step];
  if (next) pointAt(next, false);
}

function stepDown() {
  const next = current.children.find((child) => child.marked) ?? onwardFrom(current)[0];
  if (next) pointAt(next, false);
}

const actions = {
  zoomIn: () => zoomOnCurrent(1.3),
  zoomOut: () => zoomOnCurrent(1 / 1.3),
  fit, openAll, foldAll,
  back: goBack,
  restart: () => playFrom([first]),
  resume: () => go(played),
  playHere: () => playFrom(trail),
};
const keys = {
  ArrowUp: () => pointAt(current.parent ?? first),
  ArrowDown: stepDown,
  ArrowLeft: () => stepAside(-1),
  ArrowRight: () => stepAside(1),
  Enter: () => toggle(current),
  " ": () => toggle(current),
  Home: () => go(trailTo(first)),
  Escape: actions.resume,
  Backspace: actions.back,
  "+": actions.zoomIn, "=": actions.zoomIn, "-": actions.zoomOut, 0: actions.fit,
  "/": () => input.select(),
  a: () => $(".answers button")?.focus(),
};
for (const button of root.querySelectorAll("[data-do]")) button.onclick = actions[button.dataset.do];

root.onkeydown = (event) => {
  const { target, key } = event, activates = key === "Enter" || key === " ";
  if (activates && event.repeat) return event.preventDefault();  // a held key would answer again and again
  if (activates && target !== svg) return;
  const scrolls = target.matches(".steps, .list") && /^(Arrow|Home)/.test(key);
  const types = target === input && key !== "Escape";
  if (!Object.hasOwn(keys, key) || scrolls || types || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  keys[key]();
};

// The second click of a double click would land on the next step's buttons.
$(".turn").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);

input.oninput = search;
$(".find").onsubmit = (event) => { event.preventDefault(); search(); svg.focus(); };
canvas.onclick = (event) => event.detail > 1 || go(trailTo(leafHolding(secretAt(event.offsetX))));

const pointers = new Map();
let pressed = null, dragged = 0;

function placeOf(event) {
  const { left, top } = svg.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

svg.addEventListener("wheel", (event) => {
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
input.placeholder = data.secrets ? "Find a secret or a label" : "Find a move or an outcome";
input.setAttribute("aria-label", input.placeholder);
showCaptions();
showProfileAxes();
openReadableLevels();
restorePlace();
frameReadably();
if (ownsAddress) {
  svg.focus({ preventScroll: true });
  addEventListener("hashchange", restorePlace);
}
let knownWidth = svg.clientWidth;
new ResizeObserver(() => {
  if (knownWidth) view.x += (svg.clientWidth - knownWidth) / 2;
  else frameReadably();  // the page was hidden until now, as in a notebook's closed tab
  if (knownWidth !== svg.clientWidth) bringIntoSight(current);
  knownWidth = svg.clientWidth;
  drawSoon();
  showProfile();
}).observe($(".stage"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showProfile);
