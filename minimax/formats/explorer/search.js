// The search. It only looks, and if it finds nothing the page is as it was before.
const input = $(".find input");
let beforeSearch = null;

function spaced(text) {
  return text.replace(/\s+/g, " ").trim();
}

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
  // 7 is in "takes 7" and may begin the hash 7f3a, but it is no part of 17 or 70.
  const isWord = (text) => text.match(/\d+/g)?.includes(query);
  const beginsHash = (text) => text.startsWith(query) && /^\d+[a-f][\da-f]*\b/i.test(text);
  return [...exact, (text) => numberIn(text) === number, isWord, beginsHash];
}

// Of several nodes: one that follows the selected box, else the highest, preferring unfolded ones.
function nearest(found) {
  const from = beforeSearch.trail.at(-1);
  const rank = (node) => (node.parent === from ? -1 : node.depth + (beforeSearch.unfolded.has(node) ? 0 : nodes.length));
  return found.reduce((best, node) => (rank(node) < rank(best) ? node : best));
}

// The node, and the text of it that matched.
function find(query) {
  const { secrets } = data, number = numberIn(query), names = (secrets?.names ?? []).map(spaced);
  if (secrets && !secrets.hasLabels && number !== null) {
    return first.lo <= number && number <= first.hi ? [leafHolding(number), String(number)] : null;
  }
  const amongNames = (test) => {
    const place = names.findIndex(test);
    return place < 0 ? null : [leafHolding(first.lo + BigInt(place)), names[place]];
  };
  const amongNodes = (textsOf) => (test) => {
    const match = (node) => textsOf(node).map(spaced).find(test), found = nodes.filter(match);
    return found.length ? [nearest(found), match(nearest(found))] : null;
  };
  // A number is a name or a move. Among prices and ranges it would be found nearly anywhere.
  const amongMoves = amongNodes((node) => [node.heading, ...node.way.slice(0, node.wayWords)]);
  const amongAll = amongNodes((node) => [...node.way, ...node.details, node.way.join(", ")]);
  const main = number !== null && names.length ? [amongNames] : [amongNames, amongMoves];
  for (const places of number === null ? [main, [amongAll]] : [main]) {
    for (const test of matchers(query)) {
      for (const among of places) {
        const found = among(test);
        if (found) return found;
      }
    }
  }
  return null;
}

function search() {
  const query = spaced(input.value);
  beforeSearch ??= { trail, view: { ...view }, open: nodes.map((node) => node.open), unfolded: new Set(unfolded) };
  const [node, text] = (query && find(query)) || [];
  nodes.forEach((each, k) => (each.open = !node && beforeSearch.open[k]));
  layOut();
  if (node) {
    const steps = countOfSteps(node.depth), isShort = node.isCut && data.secrets && text !== spaced(node.heading);
    $(".find output").textContent = isShort ? `The file is cut after ${steps}, on the way to ${text}` : `Found ${text} after ${steps}`;
    show(trailTo(node));
    frameReadably();
  } else {
    $(".find output").textContent = !query ? "" : data.cutNotice ? "Not in this file, which is cut" : "Not in this tree";
    show(beforeSearch.trail, false);
    Object.assign(view, beforeSearch.view);
    draw();
  }
}

function endSearch() {
  beforeSearch = null;
  input.value = $(".find output").textContent = "";
}
