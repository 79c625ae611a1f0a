// The data, and helpers that every part uses. `root` is this explorer's element.
// Nodes are in preorder, so every pass over them is a loop: a strategy may be very deep.
const $ = (selector) => root.querySelector(selector);
const data = JSON.parse($("script[type='application/json']").textContent);
const nodes = readNodes(), first = nodes[0];

function readNodes() {
  const text = (number) => data.texts[number], all = [];
  for (const row of data.nodes) {
    const node = { id: all.length, children: [], open: false };
    data.fields.forEach((field, k) => (node[field] = row[k]));
    for (const field of ["kind", "heading", "paidText"]) node[field] = text(node[field]);
    for (const field of ["details", "way", "facts"]) node[field] = node[field].map(text);
    for (const field of data.secrets ? ["lo", "hi"] : []) node[field] = BigInt(text(node[field]));
    node.prompt = data.prompts[node.prompt];
    node.parent = all[node.parent];
    node.depth = node.parent ? node.parent.depth + 1 : 0;
    node.rank = node.parent ? node.parent.children.push(node) - 1 : 0;
    node.isCut = node.kind.endsWith("cut");
    all.push(node);
  }
  for (const node of all) node.target = all[node.target];  // where play goes on after a leaf that leads back
  return all;
}

function pathTo(node) {
  const path = [];
  for (let step = node; step; step = step.parent) path.push(step);
  return path.reverse();
}

function leafHolding(secret) {
  let node = first;
  while (node.children.length) node = node.children.find((child) => child.lo <= secret && secret <= child.hi);
  return node;
}

// A text with lines of its own, such as a board, must keep its columns.
function hasColumns(text) {
  return text.includes("\n");
}

// All text goes in through textContent, so a label is never read as markup.
function element(tag, parent, text = "", attributes = {}) {
  const made = document.createElementNS(parent.namespaceURI, tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.textContent = text;
  if (hasColumns(text)) made.classList.add("columns");
  return parent.appendChild(made);
}
