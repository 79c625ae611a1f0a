// Helpers that every part uses. `root` is this explorer's element.
const $ = (selector) => root.querySelector(selector);
const data = JSON.parse($("script[type='application/json']").textContent);
const { pool, words } = data;

// A text with lines of its own, such as a board, must keep its columns.
function hasColumns(text) {
  return text.includes("\n");
}

// All text goes in through textContent, so a label is never read as markup.
function element(tag, parent, text = "", attributes = {}) {
  const made = document.createElementNS(parent.namespaceURI, tag);
  for (const name in attributes) made.setAttribute(name, attributes[name]);
  made.textContent = text;
  return parent.appendChild(made);
}

function button(parent, text, act, attributes = {}) {
  const made = element("button", parent, text, { type: "button", ...attributes });
  made.onclick = act;
  return made;
}

// Fill an element with a text, and hide it if there is none.
function write(selector, text) {
  $(selector).textContent = text;
  $(selector).hidden = !text;
}

function counted(count, one, several = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : several}`;
}

// A text as it is compared with what was typed: full-width ３７ is 37.
function tidied(text) {
  return text.normalize("NFKC").replace(/\s+/g, " ").trim();
}

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
