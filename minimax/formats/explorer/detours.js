// Off the plan. The user leaves a test out, picks another and gives its answer, until the search is
// over. These places are made as play goes, from what is `known`: what is `left`, the tests that are
// `closed`, and the `misfits`, whose answers were none of those offered.
const detour = data.detours && (data.detours.tests ? tableDetour(data.detours) : data.interval && lineDetour(data.detours));

function knownAt(node) {
  if (node.place.isOff) return node.place.known;
  return { left: detour.leftAt(node.place), closed: new Set(pathTo(node).map(({ place }) => place.heading)), misfits: [] };
}

function placeOffPlan(known, fields) {
  return {
    isOff: true, known, possible: detour.possible(known.left), standing: [], summary: "", question: "", price: "",
    spent: words.spent[0], final: NOTHING, ways: [], ...fields,
  };
}

function wayOffPlan(fields) {
  return { move: "", typed: "", said: "", tiles: [], amount: NOTHING, price: "", chance: 1, odds: "", ...fields };
}

function choosing(known, isHit = false) {
  const isSettled = isHit || detour.isSettled(known.left), tests = isSettled ? [] : detour.offers(known.left, known.closed);
  if (!tests.length) return placeOffPlan(known, { isEnd: true, ...ending(known, isSettled, isHit) });
  return placeOffPlan(known, {
    isChoice: true, instruction: "Off the plan", heading: `Choose a ${words.move}`,
    question: `These ${words.moves} tell apart what is still possible. The first ones narrow it down most.`,
    ways: tests.map((test) => wayToTest(known, test)),
  });
}

function ending({ left, misfits }, isSettled, isHit) {
  const heading = detour.ending(left), [found, foundNothing] = words.found;
  if (!heading) return { instruction: "Nothing is left", heading: `No listed ${words.secret} fits` };
  if (misfits.length && !isHit) return { instruction: `Nothing fits every ${words.answer}. The nearest is`, heading };
  if (isSettled) return { instruction: detour.mayBeNowhere(left) ? foundNothing : found, heading, spent: words.spent[1] };
  const isOne = detour.isOne(left);
  return { instruction: isOne ? "Only this is left, and it is still to be guessed" : `No ${words.move} that is left tells these apart`, heading };
}

function noticeOffPlan({ misfits }) {
  const doubt = `The ${words.answer} of ${misfits.join(" and ")} fits nothing that was left. An earlier one may be wrong, or the ${words.secret} is none that is listed.`;
  return ["You are off the best plan, so this may take longer.", misfits.length ? doubt : "", data.detours.caveat].filter(Boolean).join(" ");
}

function wayToTest(known, test) {
  return wayOffPlan({ isPick: true, move: test.name, price: test.remark, to: () => asking(known, test) });
}

function asking(known, test) {
  const made = { ...known, closed: new Set(known.closed).add(test.name) };
  const ways = detour.outcomes(known.left, test).map(({ reply, amount, left, isHit }) =>
    wayOffPlan({ ...reply, amount: amountOf(amount), to: () => choosing({ ...made, left }, isHit) }));
  return placeOffPlan(made, {
    instruction: `Make the ${words.move} that you chose`, heading: test.name, ways,
    question: `What was the ${words.answer}?`, price: test.price ? `This ${words.move} ${test.price}.` : "",
  });
}

function mayLeavePlan({ place }) {
  return words.mayLeavePlan && !place.isEnd && !place.isChoice && Boolean(detour || !place.isCut);
}

// A test that gave another answer was made, and is paid for. A guess that did is not the secret.
function nodeAfterSkip(node, isMisfit) {
  const { heading, ways } = node.place, known = knownAt(node), prices = isMisfit ? ways.map((way) => way.amount) : [];
  const amount = prices.reduce((most, price) => (asFloat(price) > asFloat(most) ? price : most), prices[0] ?? NOTHING);
  const doubted = { ...known, left: detour.without(known.left, heading), misfits: [...known.misfits, heading] };
  const way = wayOffPlan({ isSkip: true, isMisfit, amount, to: () => choosing(isMisfit ? doubted : known) });
  return ((node.skips ??= {})[isMisfit] ??= nodeAfter(node, way, -1));
}

// A test by its name, which on a long line need not be among those offered.
function nodeAfterPick(node, name) {
  const { known } = node.place, offered = childrenOf(node).find(({ way }) => way.move === name);
  const test = !offered && !known.closed.has(name) && detour.named(known.left, name);
  return offered ?? (test && nodeAfter(node, wayToTest(known, test), -1));
}

// The tree shows the plan alone.
function lastOnPlan(node) {
  while (node.place.isOff) node = node.parent;
  return node;
}
