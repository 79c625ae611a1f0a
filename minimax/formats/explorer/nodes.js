// A *place* is a state, which the page holds once. A *way* leads from one place to another. A *node*
// is a line of play, and is made when it is first wanted. Play may be very long, so nothing recurses.
const decoded = [];

function placeAt(index) {
  return (decoded[index] ??= readPlace(index));
}

function readPlace(index) {
  const place = { index };
  data.fields.forEach((field, k) => (place[field] = data.places[index][k]));
  for (const field of ["heading", "possible", "summary"]) place[field] = pool[place[field]];
  for (const field of data.interval ? ["lo", "hi"] : []) place[field] = BigInt(pool[place[field]]);
  const [kind, instruction, question, price, spent, mover] = pool[place.prompt], pairs = place.ways;
  const standing = place.standing.map((number) => pool[number]), ways = [];
  for (let k = 0; k < pairs.length; k += 2) ways.push(readWay(pool[pairs[k]], pairs[k + 1]));
  return Object.assign(place, {
    kind, instruction, question, price, spent, mover, standing, ways,
    board: standing.find(hasColumns),
    final: amountOf(pool[place.final]),
    isCut: kind.endsWith("cut"),
    isEnd: kind === "outcome",
  });
}

function readWay([move, reply, amount, price, chance, odds, isBest], after) {
  return { move, ...readReply(reply), amount: amountOf(amount), price, chance, odds, isBest, to: () => placeAt(after) };
}

function readReply(index) {
  const [typed, said, texts, colours] = pool[index];
  return { typed, said: said || typed, tiles: pool[texts].map((text, k) => [text, pool[colours][k]]) };
}

// With cut-offs, the page also has the tree that alpha-beta searched. A node's `searched` is its twin there.
function readSearchedTree() {
  const twins = data.cutoffs.map(([, isPruned]) => ({ isPruned, children: [] }));
  data.cutoffs.forEach(([parent], k) => twins[parent]?.children.push(twins[k]));
  return twins[0];
}

let nodeCount = 0;
const first = {
  id: nodeCount++, place: placeAt(0), depth: 0, rank: 0, paid: placeAt(0).final, chance: 1,
  isMarked: data.marked.length > 0, searched: data.cutoffs && readSearchedTree(),
};

first.place.leastDepth = 0;

function nodeAfter(parent, way, rank) {
  const place = way.to(), isReturn = passes(parent, place);
  place.leastDepth = Math.min(place.leastDepth ?? Infinity, parent.depth + 1);
  return {
    id: nodeCount++, parent, way, rank, place, depth: parent.depth + 1,
    paid: plus(plus(parent.paid, way.amount), place.final),
    chance: parent.chance * way.chance,
    isMarked: parent.isMarked && data.marked[parent.depth] === rank,
    isReturn,
    searched: parent.searched?.children[rank],
  };
}

// No node above `leastDepth` has been made for a place, so a long play is not walked back each time.
function passes(node, place) {
  while (node?.depth >= place.leastDepth && node.place !== place) node = node.parent;
  return node?.place === place;
}

function childrenOf(node) {
  return (node.children ??= node.place.ways.map((way, rank) => nodeAfter(node, way, rank)));
}

function isRetry(node) {
  return Boolean(words.retry) && node.place === node.parent?.place;
}

function pathTo(node) {
  const path = [];
  for (let step = node; step; step = step.parent) path.push(step);
  return path.reverse();
}

// The tree level by level, up to about `most` nodes. It doesn't go on below a return.
function unfoldedTo(most) {
  const nodes = [first];
  for (let k = 0; k < nodes.length && nodes.length < most; k++) {
    if (!nodes[k].isReturn) for (const child of childrenOf(nodes[k])) nodes.push(child);
  }
  return nodes;
}

function leafHolding(secret) {
  let node = first;
  while (node.place.ways.length && !node.isReturn) {
    node = childrenOf(node).find(({ place }) => place.lo <= secret && secret <= place.hi);
  }
  return node;
}

// What a step was: the move, and its answer if it had several.
function stepText({ parent, way }) {
  if (way.isSkip) return `${parent.place.heading}: ${way.isMisfit ? `another ${words.answer}` : "left out"}`;
  return [way.move || parent.place.heading, way.said].filter(Boolean).join(": ");
}

// What lies ahead; or at an end, the result of this very play.
function summaryOf({ place, paid }) {
  if (place.summary || !place.isEnd) return place.summary;
  return words.result ? writtenScore(paid, words.result) : words.total + writtenAmount(paid);
}
