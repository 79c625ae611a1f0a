// The profile: what each secret costs, and the way to the selected box.
const canvas = $("canvas");
let backdrop = null;

function showProfileAxes() {
  $(".profile").hidden = !data.secrets;
  if (!data.secrets) return;
  const { ticks, axis, ends, caption } = data.secrets;
  for (const text of [ticks[0], axis, ticks[1]]) element("span", $(".down"), text);
  for (const text of [ends[0], "secret", ends[1]]) element("span", $(".across"), text);
  $(".profile .caption").textContent = caption;
}

// For each pixel across: where its worst secret ends, and whether it holds a range that is cut.
function profileColumns(width, slab) {
  const columns = [], worst = data.secrets.gains ? Math.min : Math.max;
  for (const node of nodes) {
    if (node.children.length) continue;
    const [left, , across] = slab(node, 0, 0), start = Math.min(width - 1, Math.floor(left + Math.min(across / 2, 0.5)));
    for (let x = start; x === start || x + 0.5 < left + across; x++) {
      const { total = node.total, isCut = false } = columns[x] ?? {};
      columns[x] = { total: worst(total, node.total), isCut: isCut || node.isCut };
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
  if (!data.secrets) return;
  const width = canvas.clientWidth, height = canvas.clientHeight, pen = canvas.getContext("2d");
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const color = (name) => getComputedStyle(root).getPropertyValue(`--${name}`);
  const [least, most] = data.secrets.extremes, count = Number(first.hi - first.lo) + 1;
  const down = (amount) => 1 + ((amount - least) / (most - least || 1)) * (height - 2);
  const slab = (node, from, to, thinnest = 0) => [
    (Number(node.lo - first.lo) / count) * width, down(from),
    Math.max(thinnest, ((Number(node.hi - node.lo) + 1) / count) * width), down(to) - down(from),
  ];
  if (backdrop?.width !== width) {
    const boxes = nodes.map((node) => slab(node, node.parent?.paid ?? 0, node.paid));
    const isSeen = (box) => box[2] > 2 && Math.abs(box[3]) > 2;
    backdrop = { width, columns: profileColumns(width, slab), boxes: boxes.filter(isSeen) };
  }
  const solid = color("pale"), striped = stripes(pen, color("muted"));
  backdrop.columns.forEach(({ total, isCut }, x) => {
    pen.fillStyle = isCut ? striped : solid;
    pen.fillRect(x, down(0), 1, down(total) - down(0));
  });
  pen.fillStyle = color("lit");
  let from = current;
  for (const node of pathTo(current).reverse()) {
    const isTooThin = node.parent && Math.abs(down(node.paid) - down(from.paid)) < 1;
    if (isTooThin) continue;  // it is joined to the step above
    pen.fillRect(...slab(from, node.paid, from.paid, 2));
    from = node;
  }
  pen.strokeStyle = color("panel");
  for (const box of backdrop.boxes) pen.strokeRect(...box);
  pen.strokeStyle = color("lit");
  pen.lineWidth = 2;
  pen.strokeRect(...slab(current, current.paid, current.total, 1));
  pen.strokeStyle = color("strong");
  pen.setLineDash([5, 3]);
  pen.beginPath();
  pen.moveTo(0, down(first.total));
  pen.lineTo(width, down(first.total));
  pen.stroke();
}

function secretAt(x) {
  const share = BigInt(Math.min(9999, Math.max(0, Math.floor((1e4 * x) / canvas.clientWidth))));
  return first.lo + ((first.hi - first.lo + 1n) * share) / 10000n;
}
