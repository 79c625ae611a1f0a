// `played` is where the user's own play stands. `current` is what the panel shows: the same, or a look
// elsewhere. `selected` is its box in the tree.
let played = first, current = first, selected = first, hasAnswered = false;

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

// Whether a step continues the user's own play. A look becomes that play if there is none to keep.
function isFreeToPlay() {
  return !isLooking() || played === first;
}

// Once an answer has been given, pointing at a box only looks at it.
function pointAt(node, opens = true) {
  go(node, { plays: !hasAnswered && isFreeToPlay(), opens });
}

// Each answer has an entry in the browser's history, so that its Back button takes the answer back.
function answer(node) {
  const plays = isFreeToPlay();
  hasAnswered ||= plays;
  go(node, { plays, isNewEntry: true });
}

function goBack() {
  if (current.parent) go(current.parent, { plays: !isLooking() });
}

function playFrom(node) {
  hasAnswered = node !== first;
  go(node, { plays: true, isNewEntry: true });
}
