// The ways on from the current node: buttons, the box for typing, and dice.
const MOST_BUTTONS = 300;  // typing finds the rest
const typing = $(".reply input");

function showAnswers() {
  const { place } = current, offersSkip = maySkip(current) && (search || !place.isCut);
  write(".question", place.question);
  typing.value = "";
  typing.placeholder = place.isChoice ? `Type a ${words.move}` : words.type;
  typing.setAttribute("aria-label", typing.placeholder);
  $(".reply").hidden = place.ways.length < 2 && !place.isChoice;
  $(".skip").hidden = !offersSkip;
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
  write(".reply output", typing.value && !fitting.length ? "That isn't offered here." : more);
}

function answerButton(parent, node, isInRow) {
  const { way } = node, made = button(parent, "", () => answer(node));
  const tiles = way.tiles.length && element("span", made, "", { class: "tiles", "aria-hidden": true });
  for (const [text, colour] of way.tiles) element("span", tiles, text, { class: colour });
  element("span", made, [isInRow ? "" : way.move, way.said].filter(Boolean).join(", ") || "Go on", { class: "said" });
  const isOnePrice = !way.move && !current.place.mover && current.place.ways.every(({ price }) => price === way.price);
  const figures = [isOnePrice ? "" : way.price, way.odds && `${way.odds} likely`].filter(Boolean).join(", ");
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

// Those that are typed in full; or else those that begin so, or have a word that does.
function nodesTyped(text) {
  const typed = tidied(text), lower = typed.toLowerCase(), nodes = childrenOf(current);
  if (!typed) return nodes;
  const picked = current.place.isChoice && nodeAfterPick(current, typed);
  const tests = [
    (way) => tidied(`${way.move} ${way.typed}`) === typed,
    (way) => spellings(way).includes(lower),
    (way) => spellings(way).some((spelling) => spelling.startsWith(lower)),
    (way) => spellings(way).some((spelling) => spelling.includes(` ${lower}`)),
  ];
  return picked ? [picked] : (tests.map((test) => nodes.filter(({ way }) => test(way))).find((found) => found.length) ?? []);
}

// The one node that a text stands for. A reading of 1 is not short for 12, nor for 1.5.
function nodeTyped(text) {
  const lower = tidied(text).toLowerCase(), [node, ...others] = lower ? nodesTyped(text) : [];
  if (!node || others.length) return null;
  const isWhole = (spelling) => spelling === lower || spelling.endsWith(` ${lower}`);
  return !/\d$/.test(lower) || spellings(node.way).some(isWhole) ? node : null;
}

function submitTyped() {
  const node = nodeTyped(typing.value);
  if (node) answer(node);
  else if (nodesTyped(typing.value).length) write(".reply output", "Type all of it, or press its button.");
}

function skip() {
  if (search) answer(nodeAfterSkip(current));
  else write(".no-detour", words.noDetour);
}
