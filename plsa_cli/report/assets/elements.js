// The values, and the small elements that every part of the page is built from.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("values").textContent);
const { topics, words, trends } = data;
const ranked = [...topics].sort((a, b) => b.share - a.share);
const hasShares = ranked[0].share != null;

// Strings become text nodes, so that nothing from a document is ever read as markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name === "style") Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
function refill(node, ...children) {
  node.replaceChildren();
  return filled(node, {}, children);
}
const fill = (id, ...children) => refill(byId(id), children);

const formats = [0, 1, 2].map((digits) => new Intl.NumberFormat("en", { maximumFractionDigits: digits }));
const number = (value, digits = 0) => formats[digits].format(value);
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
const roughPercent = (share) => percent(share, share < 0.0995 ? 1 : 0);
const sentence = (...parts) => parts.filter(Boolean).join(" · ");
const parted = (items, separator) => items.flatMap((item, i) => (i ? [separator, item] : [item]));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// By most of the letters. The browser goes by the first, and would turn Arabic round for one Latin word.
function directionOf(text) {
  const count = (pattern) => text.match(pattern)?.length ?? 0;
  return 2 * count(/[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g) > count(/\p{L}/gu) ? "rtl" : "ltr";
}
// An element for users' own text, which has its own language and direction.
const own = (text, className = null, tag = "bdi") =>
  html(
    tag,
    { class: className, lang: data.language, dir: directionOf(text), title: className === "clip" ? text : null },
    text,
  );
const wordList = (list) => list.join(/[\u0600-\u06ff]/.test(list.join("")) ? "، " : ", ");

// Hue follows the direction from the middle of the map, so related topics have related colours. The largest is blue.
const [mapColumns, mapRows] = [0, 1].map((axis) => 1 + Math.max(...topics.map((topic) => topic.cell[axis])));
const bearing = ({ cell: [x, y] }) =>
  (Math.atan2(y + 0.5 - mapRows / 2, x + (y % 2) / 2 + 0.25 - mapColumns / 2) * 180) / Math.PI;
const hueOf = (topic) => ({ "--hue": Math.round(255 + bearing(topic) - bearing(ranked[0])) });
const nameOf = (topic) => topic.label ?? wordList(topic.nameWords);
const otherWords = (topic) => topic.top.filter((word) => topic.label || !topic.nameWords.includes(word));
const numbered = (topic) => `${topic.topic} ${nameOf(topic)}`;
const badge = (topic) => html("span", { class: "badge" }, topic.topic);
const named = (topic) =>
  html("span", { class: "named", style: hueOf(topic) }, badge(topic), own(nameOf(topic), "clip"));
const figure = (text) => html("span", { class: "figure quiet" }, text);
const note = (...children) => html("p", { class: "quiet" }, children);
const doubtMark = ({ mark, reason }) => html("span", { class: "doubt", title: reason }, mark);
const sourceOf = ({ id, tags }) =>
  parted(
    [...tags, /^\d+(#\d+)?$/.test(id) ? `document ${id}` : id].map((text) => own(text)),
    " · ",
  );

// A list with its first few items showing, and a button for the rest.
function folded(container, items, count, noun) {
  const show = (isOpen) => {
    items.slice(count).forEach((item) => item.classList.toggle("folded", !isOpen));
    button.setAttribute("aria-expanded", isOpen);
    button.textContent = isOpen ? "Show fewer" : `and ${plural(items.length - count, `more ${noun}`)}`;
  };
  const button = html("button", { class: "link", click: () => show(button.getAttribute("aria-expanded") === "false") });
  show(false);
  return [filled(container, {}, items), items.length > count && button];
}
