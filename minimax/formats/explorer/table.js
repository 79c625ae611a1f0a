// A search by a table of answers, off the plan. What is left is a list of the secrets' indices.
function tableDetour({ secrets, goals, tests, mustGuess, firstLetter }) {
  const goalOf = (secret) => (goals ? pool[goals[secret]] : secrets[secret]);
  const goalsIn = (left) => new Set(left.map((secret) => (goals ? goals[secret] : secret))).size;
  const byName = new Map(tests.map((test) => [test.name, test]));

  function outcomes(left, test) {
    const parts = new Map(), cells = pool[test.cells];
    for (const secret of left) {
      for (const reply of cells[test.letters.charCodeAt(secret) - firstLetter]) {
        if (!parts.has(reply)) parts.set(reply, []);
        parts.get(reply).push(secret);
      }
    }
    return [...parts].sort(([a], [b]) => a - b).map(([reply, part]) => ({
      reply: readReply(test.replies[reply]), amount: test.amount, left: part,
      isHit: part.length === 1 && part[0] === test.guesses,
    }));
  }

  // A test is of use if it may rule out a secret, or hit one.
  function rated(left, test) {
    const parts = outcomes(left, test), mayHit = parts.some((part) => part.isHit);
    if (!mayHit && parts.every((part) => part.left.length === left.length)) return null;
    const atWorst = Math.max(...parts.map((part) => (part.isHit ? 0 : goalsIn(part.left))));
    return { ...test, atWorst, mayHit, remark: [test.price, atWorst ? `leaves at most ${atWorst.toLocaleString("en")}` : ""].filter(Boolean).join("; ") };
  }

  return {
    outcomes,
    leftAt: (place) => place.secrets,
    isSettled: (left) => !mustGuess && goalsIn(left) === 1,
    named: (left, name) => byName.has(name) && rated(left, byName.get(name)),
    offers: (left, closed) => tests
      .filter((test) => !closed.has(test.name)).map((test) => rated(left, test)).filter(Boolean)
      .sort((a, b) => a.atWorst - b.atWorst || b.mayHit - a.mayHit || asFloat(amountOf(a.amount)) - asFloat(amountOf(b.amount))),
    ending: (left) => [...new Set(left.map(goalOf))].join(" or "),
    isOne: (left) => goalsIn(left) === 1,
    mayBeNowhere: () => false,
    without: (left, name) => left.filter((secret) => !mustGuess || secrets[secret] !== name),
    possible: () => "",
    items: (left) => [...groupedBy(left, goalOf)].map(([goal, rows]) => {
      const names = rows.map((secret) => secrets[secret]);
      return names.length === 1 && names[0] === goal ? goal : `${goal}: ${names.join(", ")}`;
    }),
  };
}
