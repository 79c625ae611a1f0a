// What a trail has paid. Python words every amount, except a total that includes retries.

// One text for each node of the trail.
function amountsPaid(trail) {
  const exact = (node) => BigInt(data.exact.paid[node.id]);
  let retries = 0n;
  return trail.map((node, k) => {
    if (trail[k - 1]?.target) retries += exact(trail[k - 1]) - exact(node);
    return retries ? writtenAmount(exact(node) + retries) : node.paidText;
  });
}

function writtenAmount(units) {
  const scale = BigInt(data.exact.scale), sign = units < 0n ? "-" : "";
  let left = units < 0n ? -units : units, text = "";
  for (const [unit, seconds] of data.exact.isTimed ? [["d", 86400n], ["h", 3600n], ["m", 60n]] : []) {
    if (left >= seconds * scale) text += left / (seconds * scale) + unit;
    left %= seconds * scale;
  }
  if (text && !left) return sign + text;
  // Six places, or for a small amount six digits after its leading zeros.
  const places = 6 + Math.max(0, String(scale).length - String(left).length), shift = 10n ** BigInt(places);
  const near = (2n * left * shift + scale) / (2n * scale), whole = near / shift;
  const decimals = String(near % shift).padStart(places, "0").replace(/0+$/, "");
  text += (whole < 10000n ? whole : whole.toLocaleString("en")) + (decimals && `.${decimals}`);
  return (near * scale === left * shift ? "" : "≈") + sign + text + (data.exact.isTimed ? "s" : "");
}
