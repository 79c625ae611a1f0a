// The total of a play, which depends on the way that it took. An amount is [numerator, denominator].
const NOTHING = [0n, 1n];

function amountOf(text) {
  const [top, bottom = "1"] = text.split("/");
  return [BigInt(top), BigInt(bottom)];
}

function plus([a, b], [c, d]) {
  if (b === d) return [a + c, b];
  let [shared, rest] = [b, d];
  while (rest) [shared, rest] = [rest, shared % rest];
  return [(a * d + c * b) / shared, (b * d) / shared];
}

function asFloat([top, bottom]) {
  const excess = BigInt(Math.max(0, bottom.toString(2).length - 900));  // or both would be infinite
  return Math.max(-1e300, Math.min(1e300, Number(top >> excess) / Number(bottom >> excess)));
}

function writtenAmount([units, scale]) {
  const sign = units < 0n ? "-" : "";
  let left = units < 0n ? -units : units, text = "";
  for (const [unit, seconds] of data.isTimed ? [["d", 86400n], ["h", 3600n], ["m", 60n]] : []) {
    if (left >= seconds * scale) text += left / (seconds * scale) + unit;
    left %= seconds * scale;
  }
  if (text && !left) return sign + text;
  // Six places, or for a small amount six digits after its leading zeros.
  const places = 6 + Math.max(0, String(scale).length - String(left).length - 1), shift = 10n ** BigInt(places);
  const near = (2n * left * shift + scale) / (2n * scale), whole = near / shift;
  const decimals = String(near % shift).padStart(places, "0").replace(/0+$/, "");
  text += (whole < 10000n ? whole : whole.toLocaleString("en")) + (decimals && `.${decimals}`);
  return (near * scale === left * shift ? "" : "≈") + sign + text + (data.isTimed ? "s" : "");
}

// Who is ahead and by how much, in the words for a score below 0, at 0 and above it.
function writtenScore([units, scale], [below, level, above]) {
  if (!units) return level;
  return (units < 0n ? below : above) + writtenAmount([units < 0n ? -units : units, scale]);
}
