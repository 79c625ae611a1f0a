// `played` is where the user's own play stands. `current` is what the panel shows: the same, or a look
// elsewhere. `selected` is its box in the tree.
let played = first, current = first, selected = first;

function giveNotice(text) {
  write(".notice", text);
  $(".notice").scrollIntoView({ block: "nearest" });
}

function isLooking() {
  return current !== played;
}

function show(node, opens = true) {
  [current, selected] = [node, lastOnPlan(node)];
  revealSelected(opens);
  showPanel();
  showProfile();
}

// Every move but the search's own ends the search, whose result would no longer be what is shown.
function go(node, { plays = false, opens = true, isNewEntry = false } = {}) {
  endSearch();
  write(".notice", "");
  if (plays) played = node;
  show(node, opens);
  savePlace(isNewEntry);
}

// Pointing at a box only looks at it.
function pointAt(node, opens = true) {
  go(node, { opens });
}

// Each answer has an entry in the browser's history, so that its Back button takes the answer back.
function answer(node) {
  go(node, { plays: !isLooking(), isNewEntry: true });
}

function goBack() {
  if (current.parent) go(current.parent, { plays: !isLooking() });
}

function playFrom(node) {
  go(node, { plays: true, isNewEntry: true });
}
