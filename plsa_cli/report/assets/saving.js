// Save a chart as SVG, and its figures as CSV.

// A saved chart has no style sheet and no dark theme, and has colours that any drawing program reads.
const SAVED_STYLES = {
  text: { fill: "#1d2126" },
  ".axis": { fill: "#5d656f" },
  ".grid, .neighbours": { stroke: "#d8d8d4" },
  ".line": {
    fill: "none",
    stroke: "#2f68b8",
    "stroke-width": 2,
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  },
  ".band": { fill: "#cfe0f7", stroke: "#cfe0f7", "stroke-width": 3 },
  ".bar, .dot": { fill: "#6b9be0" },
  ".hollow": { fill: "#ffffff", stroke: "#2f68b8" },
  ".count": { fill: "#c9c9c4" },
  ".whisker": { stroke: "#1d2126" },
  ".bubble": { fill: "#cfe0f7", stroke: "#2f68b8" },
  ".seat": { fill: "#ffffff", stroke: "#d8d8d4" },
  ".tiny": { stroke: "none" },
  ".cell": { fill: "none" },
};
const SAVED_WIDTH = 720;

// `about` is a list of lines that go under the title.
function svgFile(title, about, chart) {
  const [, , chartWidth, chartHeight] = chart.getAttribute("viewBox").split(" ").map(Number);
  const top = 44 + 17 * about.length;
  const width = 32 + Math.max(chartWidth, textWidth(title, 17), ...about.map((line) => textWidth(line)));
  const root = filled(
    drawing(Math.ceil(width), top + chartHeight + 16),
    { "font-family": "Helvetica, Arial, sans-serif", class: null },
    [
      svg("rect", { width: "100%", height: "100%", fill: "#ffffff" }),
      svg("text", { x: 16, y: 26, "font-size": 15, "font-weight": "bold" }, title),
      about.map((line, i) => svg("text", { class: "axis", x: 16, y: 45 + 17 * i }, line)),
      svg("g", { transform: `translate(16 ${top})` }, [...chart.childNodes]),
    ],
  );
  for (const [selector, style] of Object.entries(SAVED_STYLES))
    root.querySelectorAll(selector).forEach((node) => filled(node, style, []));
  root.querySelectorAll("*").forEach((node) => ["style", "href"].forEach((name) => node.removeAttribute(name)));
  // XML has no way to write most control characters.
  return new XMLSerializer().serializeToString(root).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, " ");
}

// As in the CSV of the commands, an apostrophe keeps a spreadsheet from running a text as a formula.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const isFormula = /^([\t\r]|\s*[=+\-@＝＋－＠])/.test(value) && !/^[-+]?\d+([.,]\d+)?$/.test(value);
  return `"${isFormula ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

// The byte order mark tells Excel that the file is UTF-8.
const csvFile = (rows) =>
  `\ufeff${[Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.map(csvCell).join(",")).join("\r\n")}\r\n`;

function download(title, suffix, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  const name = title
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    .join("-")
    .slice(0, 60);
  html("a", { href, download: `${name}.${suffix}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A chart's heading with its two buttons. `describe` gives { title, about, draw(width), rows() } when one is pressed.
function chartHeading(heading, describe) {
  const button = (format, type, content) => {
    const click = () => download(describe().title, format.toLowerCase(), type, content(describe()));
    return html("button", { class: "link", "aria-label": `Save “${heading}” as ${format}`, click }, format);
  };
  const asSvg = button("SVG", "image/svg+xml", ({ title, about = [], draw }) =>
    svgFile(title, about, draw(SAVED_WIDTH)),
  );
  const asCsv = button("CSV", "text/csv", ({ rows }) => csvFile(rows()));
  return html(
    "div",
    { class: "heading" },
    html("h3", {}, heading),
    html("span", { class: "saving quiet screen" }, "Save", asSvg, asCsv),
  );
}

const topicCells = (topic) => ({ topic: topic.topic, name: nameOf(topic) });
