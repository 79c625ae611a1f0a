// A search on a line, off the plan. What is left is an interval: { lo, hi }.
function lineDetour({ answers, free, barred, prices }) {
  const MOST_OFFERED = 12, start = first.place.lo, hasHit = answers.length === 3;
  const { names, hasLabels, nowhere } = data.interval, isBarred = new Set(barred);
  const nameOf = (position) => (hasLabels ? names[Number(position - start)] : String(position));
  const mayBeNowhere = ({ hi }) => Boolean(nowhere) && hi === first.place.hi;

  function span({ lo, hi }) {
    if (mayBeNowhere({ hi })) return lo === hi ? nowhere : `${span({ lo, hi: hi - 1n })} or ${nowhere}`;
    return lo === hi ? nameOf(lo) : `${nameOf(lo)}${hasLabels ? " … " : "–"}${nameOf(hi)}`;
  }

  function probe({ lo, hi }, position) {
    const isInside = lo <= position && position < hi + BigInt(hasHit);
    if (!isInside || isBarred.has(String(position))) return null;
    const amounts = answers.map((_, k) => prices?.[k][prices[k].length > 1 ? Number(position - start) : 0] ?? "0");
    const isOnePrice = prices && new Set(amounts).size === 1;
    return { name: nameOf(position), position, amounts, remark: isOnePrice ? `+${writtenAmount(amountOf(amounts[0]))}` : "" };
  }

  function outcomes({ lo, hi }, { position, amounts }) {
    const ends = hasHit ? [[lo, position - 1n], [position, position], [position + 1n, hi]] : [[lo, position], [position + 1n, hi]];
    return ends.map(([lo, hi], k) => ({
      reply: { typed: answers[k], said: answers[k] }, amount: amounts[k], left: { lo, hi }, isHit: hasHit && k === 1,
    })).filter(({ left }) => left.lo <= left.hi);
  }

  // From the middle outwards. Any other position can be typed.
  function offers(left, closed) {
    const middle = left.lo + (left.hi - left.lo) / 2n, found = [];
    for (let away = 0n; away <= left.hi - middle && found.length < MOST_OFFERED; away++) {
      for (const position of away ? [middle + away, middle - away] : [middle]) {
        const test = probe(left, position);
        if (test && !closed.has(test.name)) found.push(test);
      }
    }
    return found;
  }

  function named(left, name) {
    if (!hasLabels) return /^-?\d+$/.test(name) && probe(left, BigInt(name));
    const index = names.indexOf(name, Number(left.lo - start));
    return index >= 0 && probe(left, start + BigInt(index));
  }

  return {
    outcomes, offers, named, mayBeNowhere,
    without: (left) => left,
    leftAt: ({ lo, hi }) => ({ lo, hi }),
    isSettled: ({ lo, hi }) => hi - lo < BigInt(free) || (free > 0 && !offers({ lo, hi }, new Set()).length),
    ending: (left) => (left.lo === left.hi ? "" : "one of ") + span(left),
    isOne: ({ lo, hi }) => lo === hi,
    possible: span,
    items: () => [],
  };
}
