// The panel: what to do now, where play stands, the steps so far and the other moves.
const FEW_POSSIBLE = 8;  // so few are listed without being asked for

function showPanel() {
  const focused = document.activeElement;
  const wasInside = focused.closest?.(".turn, .steps, .moves") && root.contains(focused);
  showStanding();
  showPossible();
  showAnswers();
  showSteps();
  showMoves();
  $(".looking").hidden = !isLooking();
  const kept = played === first ? "" : ` Your own play is kept, after ${counted(stepCount(played), "step")}.`;
  $(".looking p").textContent = `You are only looking: the steps to here are not your own.${kept}`;
  write(".off-plan", current.place.isOff ? noticeOffPlan(current.place.known) : "");
  // A button that is really disabled drops the focus, and then no key reaches the page.
  $("[data-do=back]").setAttribute("aria-disabled", current === first);
  $("[data-do=restart]").setAttribute("aria-disabled", current === first && played === first);
  if (!wasInside) return;
  const heir = (focused.matches(".roll") && $(".roll")) || $(".answers button") || $(".standing");
  if (!focused.getClientRects().length) heir.focus({ preventScroll: true });
  $(".standing").scrollIntoView({ block: "nearest" });
  document.activeElement.scrollIntoView({ block: "nearest" });
}

function stepsTo(node) {
  return pathTo(node).filter(({ way }) => way && !way.isPick);
}

function stepCount(node) {
  return stepsTo(node).length;
}

function spentAt({ place, paid }) {
  return words.score ? writtenScore(paid, words.score) : writtenAmount(paid);
}

function showStanding() {
  const standing = $(".standing"), { place } = current;
  standing.replaceChildren();
  if (current.isReturn) element("p", standing, isRetry(current) ? words.retry : words.cameRound, { class: "again" });
  element("p", standing, place.instruction, { class: "instruction" });
  element("strong", standing, place.heading);
  if (place.board) drawLargeBoard(standing, current);
  const facts = element("div", standing, "", { class: "facts" });
  const fact = (label, text, name = "fact") => text && element("span", element("p", facts, label && `${label}: `, { class: name }), text);
  fact("", place.price);
  if (!place.isEnd) fact(words.possible, place.possible);
  const isListed = place.secrets && !place.isEnd;  // in full, below
  for (const text of isListed ? [] : place.standing) if (text !== place.board) fact("", text);
  if (place.spent) fact(place.spent, spentAt(current), "paid");
  if (place.mover) fact(place.isEnd ? "Result" : "Outlook", summaryOf(current), "summary");
  else fact("", place.summary.replace(/^./, (letter) => letter.toUpperCase()), "summary");
}

function showPossible() {
  const { place } = current, list = $(".possible ul");
  const items = data.detours?.tests && !place.isEnd ? detour.items(knownAt(current).left) : [];
  $(".possible").hidden = !items.length;
  $(".possible").open = items.length <= FEW_POSSIBLE;
  $(".possible summary").textContent = `${words.possible}: ${items.length.toLocaleString("en")}`;
  list.replaceChildren();
  for (const item of items) element("li", list, item);
}

function showSteps() {
  const list = $(".steps");
  list.replaceChildren();
  for (const node of stepsTo(current)) {
    const { mover } = node.parent.place, step = element("li", list, (mover ? `${mover}: ` : "") + stepText(node));
    if (first.place.spent) element("span", step, ` (${words.score ? "" : words.total}${spentAt(node)})`);
  }
  $(".history").hidden = !list.firstChild;
  list.scrollTop = list.scrollHeight;
}

function showMoves() {
  const { moves, listing } = current.place;
  $(".moves").hidden = !moves;
  $(".moves tbody").replaceChildren();
  if (!moves) return;
  const [title, chosen, ...ties] = listing, texts = moves.map((number) => pool[number]);
  $(".moves h2").textContent = pool[title];
  for (let k = 0; 3 * k < texts.length; k++) {
    const [move, sum, worth] = texts.slice(3 * k, 3 * k + 3);
    const row = element("tr", $(".moves tbody"), "", { class: k === chosen ? "chosen" : ties.includes(k) ? "tie" : "" });
    element("td", row, move);
    element("td", row, sum, { class: "sum" });
    element("td", row, worth);
  }
  $(".moves table").classList.toggle("summed", texts.some((text, k) => k % 3 === 1 && text));
  const list = $(".moves .list");
  list.scrollTop = $(".moves .chosen").offsetTop - list.clientHeight / 2;
}

function showCaptions() {
  for (const [sample, text] of data.key) {
    const entry = element("li", $(".key"));
    element("i", entry, "", { class: `sample ${sample}` });
    element("span", entry, text);
  }
  $(".task").textContent = words.task;
  $(".skip").textContent = `I can't make this ${words.move}`;
  $(".misfit").textContent = `The ${words.answer} isn't here`;
  $(".moves th").textContent = words.move;
  $(".moves .caption").textContent = `${data.worthCaption} The strategy's ${words.move} is filled in, and ties are bold.`;
  write(".legend", words.legend);
  write(".cut-notice", words.cut);
  root.classList.toggle("has-board", Boolean(first.place.board));
}
