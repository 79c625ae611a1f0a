// The profile: what each secret costs, and the way to the selected box.
const canvas = $("canvas");
let backdrop = null;

function showProfileAxes() {
  $(".profile").hidden = !data.interval;
  if (!data.interval) return;
  const { ticks, axis, ends, caption } = data.interval;
  for (const text of [ticks[0], axis, ticks[1]]) element("span", $(".down"), text);
  for (const text of [ends[0], "secret", ends[1]]) element("span", $(".across"), text);
  $(".profile .caption").textContent = caption;
}

// What is paid before a node's move or its final, and with all that follows.
function paidAt({ paid, place }) {
  return asFloat(paid) - asFloat(place.final);
}

function totalAt(node) {
  return paidAt(node) + node.place.value;
}

// For each pixel across: where its worst secret ends, and whether it holds a range that is cut.
function profileColumns(nodes, width, slab) {
  const columns = [], worst = data.interval.gains ? Math.min : Math.max;
  for (const node of nodes) {
    if (node.place.ways.length && !node.isReturn) continue;
    const [left, , across] = slab(node, 0, 0), start = Math.min(width - 1, Math.floor(left + Math.min(across / 2, 0.5)));
    for (let x = start; x === start || x + 0.5 < left + across; x++) {
      const { total = totalAt(node), isCut = false } = columns[x] ?? {};
      columns[x] = { total: worst(total, totalAt(node)), isCut: isCut || node.place.isCut };
    }
  }
  return columns;
}

function stripes(pen, color) {
  const tile = Object.assign(document.createElement("canvas"), { width: 6, height: 6 }), dots = tile.getContext("2d");
  dots.fillStyle = color;
  for (let k = 0; k < 6; k++) dots.fillRect(k, 5 - k, 1, 1);
  return pen.createPattern(tile, "repeat");
}

function showProfile() {
  if (!data.interval) return;
  const width = canvas.clientWidth, height = canvas.clientHeight, pen = canvas.getContext("2d");
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const color = (name) => getComputedStyle(root).getPropertyValue(`--${name}`);
  const [least, most] = data.interval.extremes, count = Number(first.place.hi - first.place.lo) + 1;
  const down = (amount) => 1 + ((amount - least) / (most - least || 1)) * (height - 2);
  const slab = ({ place }, from, to, thinnest = 0) => [
    (Number(place.lo - first.place.lo) / count) * width, down(from),
    Math.max(thinnest, ((Number(place.hi - place.lo) + 1) / count) * width), down(to) - down(from),
  ];
  const stepTo = (node, thinnest) => slab(node, node.parent ? paidAt(node.parent) : 0, paidAt(node), thinnest);
  if (backdrop?.width !== width) {
    const nodes = unfoldedTo(Infinity), isSeen = (box) => box[2] > 2 && Math.abs(box[3]) > 2;
    backdrop = { width, columns: profileColumns(nodes, width, slab), boxes: nodes.map((node) => stepTo(node)).filter(isSeen) };
  }
  const solid = color("pale"), striped = stripes(pen, color("muted"));
  backdrop.columns.forEach(({ total, isCut }, x) => {
    pen.fillStyle = isCut ? striped : solid;
    pen.fillRect(x, down(0), 1, down(total) - down(0));
  });
  pen.fillStyle = color("lit");
  // A step thinner than a pixel would be drawn faintly, so each is filled down to whole pixels.
  for (const [x, y, across, tall] of pathTo(selected).map((node) => stepTo(node, 2))) {
    pen.fillRect(x, Math.round(y), across, Math.round(y + tall) - Math.round(y));
  }
  pen.strokeStyle = color("panel");
  for (const box of backdrop.boxes) pen.strokeRect(...box);
  pen.strokeStyle = color("lit");
  pen.lineWidth = 2;
  pen.strokeRect(...slab(selected, paidAt(selected), totalAt(selected), 1));
  pen.strokeStyle = color("strong");
  pen.setLineDash([5, 3]);
  pen.beginPath();
  pen.moveTo(0, down(totalAt(first)));
  pen.lineTo(width, down(totalAt(first)));
  pen.stroke();
}

function secretAt(x) {
  const share = BigInt(Math.min(9999, Math.max(0, Math.floor((1e4 * x) / canvas.clientWidth))));
  const { lo, hi } = first.place;
  return lo + ((hi - lo + 1n) * share) / 10000n;
}
