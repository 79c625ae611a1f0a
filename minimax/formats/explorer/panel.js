// The panel: what to do now, what has been paid, the steps so far and the other moves.

function showPanel() {
  const focused = document.activeElement, paid = amountsPaid(trail);
  const wasInside = focused.closest?.(".answers, .looking, .steps, .moves") && root.contains(focused);
  showStanding(paid.at(-1));
  showAnswers();
  showSteps(paid);
  showMoves();
  const steps = stepCount(played);
  $(".looking").hidden = !isLooking() || !steps;
  $(".looking p").textContent = `You are looking elsewhere. Your own play is kept, after ${countOfSteps(steps)}.`;
  // A button that is really disabled drops the focus, and then no key reaches the page.
  $("[data-do=back]").setAttribute("aria-disabled", trail.length === 1);
  $("[data-do=restart]").setAttribute("aria-disabled", trail.length === 1 && !steps);
  if (wasInside && !focused.getClientRects().length) {
    ($(".answers button") ?? $(".standing")).focus({ preventScroll: true });
  }
}

function stepCount(steps) {
  return steps.slice(0, -1).filter((node) => !node.target).length;
}

function countOfSteps(count) {
  return `${count.toLocaleString("en")} step${count === 1 ? "" : "s"}`;
}

function showStanding(paid) {
  const standing = $(".standing"), { instruction, paid_label: paidLabel } = current.prompt;
  standing.replaceChildren();
  element("p", standing, trail.at(-2)?.heading === "try again" && trail.at(-2).target ? `Try again. ${instruction}` : instruction, { class: "instruction" });
  element("strong", standing, current.heading);
  const facts = element("div", standing, "", { class: "facts" });
  const write = (label, text, name) => {
    const line = element("p", facts, label && `${label}: `, { class: name });
    element("span", line, text);
  };
  for (let k = 0; k < current.facts.length; k += 2) write(current.facts[k], current.facts[k + 1], "fact");
  if (paidLabel) write(paidLabel, paid, "paid");
  else element("p", facts, "Nothing is paid in this game.", { class: "paid" });
}

function showAnswers() {
  $(".question").textContent = current.prompt.question;
  $(".answers").replaceChildren();
  for (const next of onwardFrom(current)) {
    const way = current.target ? ["Go on"] : next.wayWords ? next.way : ["Go on", ...next.way];
    const button = element("button", $(".answers"), way.join(", "), { class: next.marked ? "marked" : "" });
    button.onclick = () => answer(next);
  }
}

function showSteps(paid) {
  const list = $(".steps");
  list.replaceChildren();
  trail.forEach((node, k) => {
    if (!k || trail[k - 1].target) return;
    const step = element("li", list, [node.parent.heading, node.way.join(", ")].filter(Boolean).join(": "));
    if (node.prompt.paid_label) element("span", step, ` (total ${paid[k]})`);
  });
  $(".history").hidden = !list.firstChild;
  list.scrollTop = list.scrollHeight;
}

function showMoves() {
  $(".moves").hidden = !current.moves;
  $(".moves tbody").replaceChildren();
  if (!current.moves) return;
  const [title, chosen, ...ties] = current.listing, texts = current.moves.map((number) => data.texts[number]);
  $(".moves h2").textContent = data.texts[title];
  for (let k = 0; 3 * k < texts.length; k++) {
    const [move, sum, worth] = texts.slice(3 * k, 3 * k + 3);
    const row = element("tr", $(".moves tbody"), "", { class: k === chosen ? "chosen" : ties.includes(k) ? "tie" : "" });
    element("td", row, move);
    element("td", row, sum, { class: "sum" });
    element("td", row, worth);
  }
  $(".moves th:nth-child(2)").textContent = texts.some((text, k) => k % 3 === 1 && text) ? "sum" : "";
  const list = $(".moves .list");
  list.scrollTop = $(".moves .chosen").offsetTop - list.clientHeight / 2;
}

function showCaptions() {
  for (const [sample, text] of data.key) {
    const entry = element("li", $(".key"));
    element("i", entry, "", { class: `sample ${sample}` });
    element("span", entry, text);
  }
  $(".moves .caption").textContent = `${data.worthCaption} The strategy's move is filled in, and ties are bold.`;
  $(".cut-notice").hidden = !data.cutNotice;
  $(".cut-notice").textContent = data.cutNotice;
}
