// Off the plan. The user leaves a test out, picks another and gives its answer, until the search is
// over. These places are made as play goes, from what is `left` and the tests that are `closed`.
const search = data.detours && (data.detours.tests ? tableSearch(data.detours) : data.interval && lineSearch(data.detours));

function leftAt(place) {
  return place.isOff ? place.left : search.leftAt(place);
}

function placeOffPlan(left, closed, fields) {
  return {
    isOff: true, left, closed, possible: search.possible(left), standing: [], summary: "", question: "", price: "",
    spent: words.spent[0], final: NOTHING, ways: [], ...fields,
  };
}

function wayOffPlan(fields) {
  return { move: "", typed: "", said: "", tiles: [], amount: NOTHING, price: "", chance: 1, odds: "", ...fields };
}

function choosing(left, closed, isHit = false) {
  const isSettled = isHit || search.isSettled(left), tests = isSettled ? [] : search.offers(left, closed);
  if (!tests.length) {
    const instruction = isSettled || search.isOne(left) ? words.found : `No ${words.move} that is left tells these apart`;
    return placeOffPlan(left, closed, { isEnd: true, instruction, heading: search.ending(left), spent: words.spent[1] });
  }
  return placeOffPlan(left, closed, {
    isChoice: true, instruction: "Off the plan", heading: `Choose a ${words.move}`,
    question: `These ${words.moves} tell apart what is still possible. The first ones narrow it down most.`,
    ways: tests.map((test) => wayToTest(left, closed, test)),
  });
}

function wayToTest(left, closed, test) {
  return wayOffPlan({ isPick: true, move: test.name, price: test.remark, to: () => asking(left, closed, test) });
}

function asking(left, closed, test) {
  const made = new Set(closed).add(test.name);
  const ways = search.outcomes(left, test).map(({ reply, amount, left: part, isHit }) =>
    wayOffPlan({ ...reply, amount: amountOf(amount), to: () => choosing(part, made, isHit) }));
  return placeOffPlan(left, closed, {
    instruction: `Make the ${words.move} that you chose`, heading: test.name, ways,
    question: `What was the ${words.answer}?`, price: test.price ? `This ${words.move} ${test.price}.` : "",
  });
}

function maySkip({ place }) {
  return Boolean(words.skip) && !place.isEnd && !place.isChoice;
}

function nodeAfterSkip(node) {
  const closed = new Set(node.place.closed ?? pathTo(node).map(({ place }) => place.heading)).add(node.place.heading);
  const to = () => choosing(leftAt(node.place), closed);
  return (node.skipped ??= nodeAfter(node, wayOffPlan({ isSkip: true, to }), -1));
}

// A test by its name, which on a long line need not be among those offered.
function nodeAfterPick(node, name) {
  const { left, closed } = node.place, offered = childrenOf(node).find(({ way }) => way.move === name);
  const test = !offered && !closed.has(name) && search.named(left, name);
  return offered ?? (test && nodeAfter(node, wayToTest(left, closed, test), -1));
}

// The tree shows the plan alone.
function lastOnPlan(node) {
  while (node.place.isOff) node = node.parent;
  return node;
}
