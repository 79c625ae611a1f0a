// The search box. It only looks, and if it finds nothing the page is as it was before.
const MOST_MATCHES = 500;
const input = $(".find input");
let beforeSearch = null, matches = [], matchIndex = 0, isSubmitted = false, entries = null, shortestWays = null;

function numberIn(text) {
  const digits = text.replace(/[,_ ]/g, "");
  return /^-?\d+$/.test(digits) ? BigInt(digits) : null;
}

// Tests of a text, from the closest match to the loosest.
function matchers(query) {
  const lower = query.toLowerCase(), number = numberIn(query);
  const exact = [(text) => text === query, (text) => text.toLowerCase() === lower];
  if (number === null) {
    return [...exact, (text) => text.toLowerCase().startsWith(lower), (text) => text.toLowerCase().includes(lower)];
  }
  // 7 is in "takes 7" and "build-007", and may begin the hash 7f3a, but it is no part of 17 or 70.
  const isWord = (text) => text.match(/\d+/g)?.some((digits) => BigInt(digits) === number);
  const beginsHash = (text) => text.startsWith(query) && /^\d+[a-f][\da-f]*\b/i.test(text);
  return [...exact, (text) => numberIn(text) === number, isWord, beginsHash];
}

// The node at the end of a shortest way to a place. Places come level by level.
function nodeAt(index) {
  if (!shortestWays) {
    shortestWays = [null];
    data.places.forEach((_, from) => placeAt(from).ways.forEach((way, rank) => (shortestWays[way.to().index] ??= [from, rank])));
  }
  const ranks = [];
  for (let at = index; at; [at] = shortestWays[at]) ranks.push(shortestWays[at][1]);
  return ranks.reduceRight((node, rank) => childrenOf(node)[rank], first);
}

// All that can be found, in three lists: secrets, moves and outcomes, and details. An entry is a text,
// and a function that gives its node.
function listEntries() {
  const secrets = (data.interval?.names ?? []).map((name, k) => [name, () => leafHolding(first.place.lo + BigInt(k))]);
  const moves = [], details = [];
  data.places.forEach((_, index) => {
    const place = placeAt(index), node = () => nodeAt(index);
    for (const secret of place.ways.length ? [] : (place.secrets ?? [])) secrets.push([data.detours.secrets[secret], node]);
    moves.push([place.heading, node]);
    place.ways.forEach(({ move }, rank) => move && moves.push([move, () => childrenOf(node())[rank]]));
    for (const text of place.secrets ? [] : place.standing) details.push([text, node]);
  });
  return [secrets, moves, details].map((list) => list.map(([text, node]) => [tidied(text), node]));
}

// Each match is the text, its node, and whether it is a secret.
function find(query) {
  const { interval } = data, number = numberIn(query), found = new Map();
  if (interval && !interval.hasLabels && number !== null) {
    return first.place.lo <= number && number <= first.place.hi - BigInt(Boolean(interval.nowhere)) ? [[String(number), leafHolding(number), true]] : [];
  }
  const [secrets, moves, details] = (entries ??= listEntries());
  // Among the details, a number would be found nearly anywhere.
  const rounds = number === null ? [[secrets, moves], [details]] : [interval ? [secrets] : [secrets, moves]];
  for (const lists of rounds) {
    for (const test of matchers(query)) {
      for (const list of lists) {
        for (const [text, nodeOf] of list) {
          const node = found.size < MOST_MATCHES && test(text) && nodeOf();
          if (node && !found.has(node)) found.set(node, [text, node, list === secrets]);
        }
      }
    }
  }
  return [...found.values()];
}

function startSearch() {
  const query = tidied(input.value);
  beforeSearch ??= { node: current, view: { ...view }, opened: new Set(opened) };
  [matches, matchIndex, isSubmitted] = [query ? find(query) : [], 0, false];
  if (matches.length) return showMatch();
  opened = new Set(beforeSearch.opened);
  layOut();
  show(beforeSearch.node, false);
  Object.assign(view, beforeSearch.view);
  draw();
  savePlace();
  const absent = words.cut ? "Not in this page, which is cut" : "Not in this tree";
  reportSearch(!query ? "" : nodeTyped(query) ? `Press Enter to give this ${words.answer}` : absent);
}

function showMatch() {
  const [text, node, isSecret] = matches[matchIndex], steps = counted(node.depth, "step");
  opened = new Set();
  layOut();
  show(node);
  frameReadably();
  savePlace();
  const news = isSecret && node.place.isCut ? `The page is cut after ${steps}, on the way to ${text}` : `Found ${text} after ${steps}`;
  const count = `${matches.length}${matches.length < MOST_MATCHES ? "" : " or more"}`;
  reportSearch(matches.length > 1 ? `${news} (${matchIndex + 1} of ${count})` : news);
}

function reportSearch(text) {
  $(".find output").textContent = text;
  $("[data-do=nextMatch]").hidden = matches.length < 2;
}

function nextMatch() {
  matchIndex = (matchIndex + 1) % matches.length;
  showMatch();
}

// This box is the page's most obvious place to type, so it takes an answer that is nothing else.
function submitSearch() {
  const node = !matches.length && nodeTyped(input.value);
  if (node) answer(node);
  else if (matches.length === 1) svg.focus();
  else if (matches.length && isSubmitted) nextMatch();  // the first Enter only ends the typing
  isSubmitted = true;
}

function endSearch() {
  [beforeSearch, matches, input.value] = [null, [], ""];
  reportSearch("");
}
