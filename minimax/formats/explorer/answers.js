// The ways on from the current node: buttons, the box for typing, and dice.
const MOST_BUTTONS = 300;  // typing finds the rest
const typing = $(".reply input");

function showAnswers() {
  const { place } = current, [way] = place.ways;
  write(".question", place.question);
  typing.value = "";
  typing.placeholder = place.isChoice ? `Type a ${words.move}` : way?.move ? "Type your move" : `Type the ${words.answer}`;
  typing.setAttribute("aria-label", typing.placeholder);
  // The box stays even for one answer, or the Enter that follows another would press that one's button.
  $(".reply").hidden = !(way?.move || way?.said);
  $(".way-out").hidden = !mayLeavePlan(current);
  $(".misfit").hidden = !way?.said;
  write(".no-detour", "");
  showButtons();
}

// The buttons that fit what is typed. A move with several answers has a row of its own.
function showButtons() {
  const fitting = nodesTyped(typing.value), shown = fitting.slice(0, MOST_BUTTONS), list = $(".answers");
  const byMove = groupedBy(childrenOf(current), ({ way }) => way.move);
  list.replaceChildren();
  for (const [move, nodes] of groupedBy(shown, ({ way }) => way.move)) {
    const all = byMove.get(move) ?? nodes, hasRow = move && all.length > 1;
    const row = hasRow ? element("div", list, "", { class: "row", role: "group", "aria-label": move }) : list;
    if (hasRow) element("b", row, move);
    for (const node of nodes) answerButton(row, node, hasRow);
    if (data.rollsDice && all.length > 1 && !typing.value) button(row, "Roll for me", () => roll(all), { class: "roll" });
  }
  const more = fitting.length > shown.length ? `and ${(fitting.length - shown.length).toLocaleString("en")} more: type to find one` : "";
  write(".reply output", typing.value && !fitting.length ? `That isn't offered here.${words.legend && " Is it written as the line above says?"}` : more);
}

function answerButton(parent, node, isInRow) {
  const { way } = node, made = button(parent, "", () => answer(node));
  const tiles = way.tiles.length && element("span", made, "", { class: "tiles", "aria-hidden": true });
  for (const [text, colour] of way.tiles) element("span", tiles, text, { class: colour });
  element("span", made, [isInRow ? "" : way.move, way.said].filter(Boolean).join(", ") || "Go on", { class: "said" });
  const isOnePrice = !way.move && current.place.ways.every(({ price }) => price === way.price);
  const price = words.gain ? writtenScore(way.amount, words.gain) : isOnePrice ? "" : way.price;
  const figures = [price, way.odds && `${way.odds} likely`].filter(Boolean).join(", ");
  if (figures) element("small", made, figures);
  drawBoardAfter(made, node);
}

function roll(nodes) {
  let left = Math.random() * nodes.reduce((sum, { way }) => sum + way.chance, 0);
  const node = nodes.find(({ way }) => (left -= way.chance) < 0) ?? nodes.at(-1);
  answer(node);
  giveNotice(`Rolled for you. ${stepText(node)}.`);
}

// What may be typed for a way: its move or answer, in words, or just the numbers of "(1, 2)".
function spellings({ move, typed, said }) {
  const texts = [typed, said].map((text) => tidied(`${move} ${text}`).toLowerCase());
  const numbers = /^\(\d+(, \d+)+\)$/.test(typed) && !move ? typed.match(/\d+/g) : [];
  return [...texts, ...["", " ", ",", ", "].map((gap) => numbers.join(gap))].filter(Boolean);
}

// Those that are typed in full; or else those that begin so, or have the text in them.
function nodesTyped(text) {
  const typed = tidied(text), lower = typed.toLowerCase(), nodes = childrenOf(current);
  if (!typed) return nodes;
  const picked = current.place.isChoice && nodeAfterPick(current, typed);
  const tests = [
    (way) => tidied(`${way.move} ${way.typed}`) === typed,
    (way) => spellings(way).includes(lower),
    (way) => spellings(way).some((spelling) => spelling.startsWith(lower)),
    (way) => spellings(way).some((spelling) => spelling.includes(lower)),
  ];
  return picked ? [picked] : (tests.map((test) => nodes.filter(({ way }) => test(way))).find((found) => found.length) ?? []);
}

// The one node that a text stands for. An answer must be whole: "no" is not short for "noisy", nor 1
// for 12. A test that is picked need not be, since it is shown before anything is recorded.
function nodeTyped(text) {
  const lower = tidied(text).toLowerCase(), [node, ...others] = lower ? nodesTyped(text) : [];
  return node && !others.length && (node.way.isPick || spellings(node.way).includes(lower)) ? node : null;
}

function submitTyped() {
  const node = nodeTyped(typing.value);
  if (node) answer(node);
  else if (nodesTyped(typing.value).length) write(".reply output", "Type all of it, or press its button.");
}

function leavePlan(isMisfit) {
  if (detour) answer(nodeAfterSkip(current, isMisfit));
  else write(".no-detour", words.noDetour);
}
