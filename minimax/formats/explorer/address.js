// The saved place. It holds the moves and the answers themselves, so that a page which is drawn anew
// can tell how far they still fit: #play=light:yes/noise:no&look=light:no
// Inside another page, such as a notebook, the address is not ours to change.
const ownsAddress = root.parentNode === document.body && window === window.top;
let savingAgain = 0, entry = history.state?.entry ?? 0;  // counts this page's entries in the history

// A test that is left out, or picked off the plan, has no answer. One that gave another has two blanks.
function writtenStep({ parent, way }) {
  const answer = way.isMisfit ? ["", ""] : way.isSkip || way.isPick ? [] : [way.typed];
  return [way.move || parent.place.heading, ...answer].map(encodeURIComponent).join(":");
}

function writtenPlay(node) {
  return pathTo(node).slice(1).map(writtenStep).join("/");
}

function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;  // an address that was cut short, which then fits nothing
  }
}

function nodeAfterStep(node, [move, ...answer]) {
  const { place } = node, [typed] = answer;
  if (place.isChoice) return !answer.length && nodeAfterPick(node, move);
  if (answer.length !== 1) return detour && mayLeavePlan(node) && move === place.heading && nodeAfterSkip(node, answer.length > 1);
  return childrenOf(node).find(({ way }) => (way.move || place.heading) === move && way.typed === typed);
}

// The node as far as the steps fit, and the steps that don't.
function readPlay(text, start) {
  const steps = text ? text.split("/").map((step) => step.split(":").map(unescaped)) : [];
  let node = first, count = 0;
  for (const step of start === data.origin ? steps : []) {
    const next = nodeAfterStep(node, step);
    if (!next) break;
    [node, count] = [next, count + 1];
  }
  return [node, steps.slice(count)];
}

function writtenPlace() {
  if (played === first && current === first) return "";
  const look = isLooking() ? `&look=${writtenPlay(current)}` : "";
  return `#play=${writtenPlay(played)}${look}${data.origin && `&start=${data.origin}`}`;
}

function savePlace(isNewEntry = false) {
  const text = writtenPlace(), address = location.href.split("#")[0] + text;
  clearTimeout(savingAgain);
  if (ownsAddress && savedPlace() === text) return;
  try {
    if (!ownsAddress) sessionStorage.setItem(data.name, text);
    else if (isNewEntry) history.pushState({ entry: ++entry }, "", address);
    else history.replaceState(history.state, "", address);
  } catch {
    // A sandbox forbids storage. Play works all the same, until the page is reloaded.
  }
  // Browsers refuse changes of address that come too fast, as when a key is held down.
  if (ownsAddress && savedPlace() !== text) savingAgain = setTimeout(savePlace, 1000);
}

function savedPlace() {
  try {
    // The browser escapes an apostrophe where we don't.
    return ((ownsAddress ? location.hash : sessionStorage.getItem(data.name)) ?? "").replaceAll("%27", "'");
  } catch {
    return "";
  }
}

function restorePlace() {
  const text = savedPlace(), saved = new Map(text.slice(1).split("&").map((field) => field.split("=")));
  const start = saved.get("start") ?? "", [node, dropped] = readPlay(saved.get("play"), start);
  played = node;
  go(saved.has("look") && !dropped.length ? readPlay(saved.get("look"), start)[0] : played);
  if (dropped.length) giveNotice(noticeOfDropped(node, dropped));
  else if (text && !saved.has("play")) giveNotice("The saved place is not one of this page, so you start afresh.");
}

function noticeOfDropped(node, dropped) {
  const steps = dropped.map((step) => step.filter(Boolean).join(": ")).join("; ");
  const outcome = node === first ? "so you start afresh" : `so it ends after ${counted(stepCount(node), "step")}`;
  return `The page has changed, and your saved play no longer fits, ${outcome}. Dropped: ${steps}.`;
}

// The page's own Back button leaves two entries with one place. The browser's buttons pass over one.
function onHistory() {
  const left = entry;
  entry = history.state?.entry ?? 0;
  if (entry && savedPlace() === writtenPlace()) history.go(Math.sign(entry - left) || -1);
  else restorePlace();
}
