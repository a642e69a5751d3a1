// The values, and the small elements that every part of the page is built from.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("values").textContent);
const { topics, words } = data;
const ranked = [...topics].sort((a, b) => b.share - a.share);

// Strings become text nodes, so that nothing from a document is ever read as markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name === "style") Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const fill = (id, ...children) => {
  byId(id).replaceChildren();
  return filled(byId(id), {}, children);
};

const formats = [0, 1, 2].map((digits) => new Intl.NumberFormat("en", { maximumFractionDigits: digits }));
const number = (value, digits = 0) => formats[digits].format(value);
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
const sentence = (...parts) => parts.filter(Boolean).join(" · ");
const sum = (values) => values.reduce((total, value) => total + value, 0);

// Hue follows the direction from the middle of the map, so related topics have related colours. The largest is blue.
const bearing = ({ circle: [x, y] }) => (Math.atan2(y - 0.5, x - 0.5) * 180) / Math.PI;
const hueOf = (topic) => ({ "--hue": Math.round(255 + bearing(topic) - bearing(ranked[0])) });
const nameOf = (topic) => topic.label ?? topic.top.slice(0, 3).join(", ");
const badge = (topic) => html("span", { class: "badge" }, topic.topic);
const own = (text, className = "clip") => html("bdi", { class: className, lang: data.language, title: text }, text);
const named = (topic) => html("span", { class: "named", style: hueOf(topic) }, badge(topic), own(nameOf(topic)));
const figure = (text) => html("span", { class: "figure quiet" }, text);

function track(part, whole = 0) {
  const bar = (fraction, className) => html("i", { class: className, style: { width: percent(fraction, 2) } });
  return html("span", { class: "track" }, whole > 0 && bar(whole), bar(part, "own"));
}

const topicButton = (topic, attributes, ...children) =>
  html("button", { style: hueOf(topic), click: () => openTopic(topic), ...attributes }, ...children);

// A list with its first few items showing, and a button for the rest.
function folded(container, items, count, noun) {
  items.slice(count).forEach((item) => (item.hidden = true));
  container.append(...items);
  const unfold = (event) => {
    const open = items[count].hidden;
    items.slice(count).forEach((item) => (item.hidden = !open));
    event.target.textContent = open ? "Show fewer" : more;
  };
  const more = `Show ${plural(items.length - count, `more ${noun}`)}`;
  return [container, items.length > count && html("button", { class: "link", click: unfold }, more)];
}
