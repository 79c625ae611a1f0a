// The user's place. A trail lists the nodes passed since the root; after a retry, some come again.
// `played` is the user's own play. `trail` is what the page shows: the same, or a look elsewhere.
let played = [first], trail = played, current = first, hasAnswered = false;
// Inside another page, such as a notebook, the address is not ours to change.
const ownsAddress = root.parentNode === document.body && window === window.top;
let savingAgain = 0;

function isLooking() {
  return trail !== played;
}

function onwardFrom(node) {
  return node.target ? [node.target] : node.children;
}

function show(next, opens = true) {
  trail = next;
  current = trail.at(-1);
  revealCurrent(opens);
  showPanel();
  showProfile();
  savePlace();
}

// Every move but the search's own ends the search, whose result would no longer be what is shown.
function go(next, { plays = false, opens = true } = {}) {
  endSearch();
  if (plays) played = next;
  const isPlayed = next.length === played.length && next.every((node, k) => node === played[k]);
  show(isPlayed ? played : next, opens);
}

function trailTo(node) {
  return node === played.at(-1) ? played : pathTo(node);
}

// Whether a step continues the user's own play. A look becomes that play if there is none to keep.
function isFreeToPlay() {
  return !isLooking() || played.length === 1;
}

// Once an answer has been given, pointing at a box only looks at it.
function pointAt(node, opens = true) {
  go(trailTo(node), { plays: !hasAnswered && isFreeToPlay(), opens });
}

function answer(node) {
  const plays = isFreeToPlay();
  hasAnswered ||= plays;
  go([...trail, node, ...(node.target ? [node.target] : [])], { plays });
}

function goBack() {
  if (trail.length > 1) go(trail.slice(0, trail.at(-2).target ? -2 : -1), { plays: !isLooking() });
}

// The old play stays in the browser's history, so the browser's Back button brings it back.
function playFrom(next) {
  if (ownsAddress && played.length > 1) history.pushState(null, "", location.href);
  hasAnswered = next.length > 1;
  go(next, { plays: true });
}

// A trail is written as the choice made at each node, which stays valid in a deeper file.
function writtenTrail(steps) {
  return steps.slice(1).map((node, k) => (steps[k].target ? 0 : node.rank)).join(".");
}

function readTrail(text) {
  const steps = [first];
  for (const choice of text ? text.split(".") : []) {
    const next = /^\d+$/.test(choice) && onwardFrom(steps.at(-1))[Number(choice)];
    if (!next) break;
    steps.push(next);
  }
  return steps;
}

function savePlace() {
  const look = isLooking() ? `&look=${writtenTrail(trail)}` : "";
  const text = look || played.length > 1 ? `#${data.name}=${writtenTrail(played)}${look}` : "";
  clearTimeout(savingAgain);
  try {
    if (!ownsAddress) sessionStorage.setItem(data.name, text);
    else if (location.hash !== text) history.replaceState(null, "", location.href.split("#")[0] + text);
  } catch {
    // A sandbox forbids storage. Play works all the same, until the page is reloaded.
  }
  // Browsers refuse changes of address that come too fast, as when a key is held down.
  if (ownsAddress && location.hash !== text) savingAgain = setTimeout(savePlace, 1000);
}

function savedPlace() {
  try {
    return (ownsAddress ? location.hash : sessionStorage.getItem(data.name)) ?? "";
  } catch {
    return "";
  }
}

function restorePlace() {
  const saved = new URLSearchParams(savedPlace().slice(1));
  played = readTrail(saved.get(data.name));
  hasAnswered = played.length > 1;
  go(saved.has(data.name) && saved.has("look") ? readTrail(saved.get("look")) : played);
}
