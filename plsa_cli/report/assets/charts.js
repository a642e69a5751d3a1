// Line charts, and what all drawings share.

const scale = (low, high, from, to) => (value) =>
  +(high > low ? from + ((value - low) / (high - low)) * (to - from) : (from + to) / 2).toFixed(1);
const drawing = (width, height, ...children) =>
  svg("svg", { class: "chart", width, height, viewBox: `0 0 ${width} ${height}`, "font-size": 12 }, children);

const ruler = document.createElement("canvas").getContext("2d");
function textWidth(text, size = 12) {
  ruler.font = `${size}px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

function shortened(text, room, size) {
  const letters = [...text].slice(0, room / 3);
  if (textWidth(text, size) <= room) return text;
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, size) > room) letters.pop();
  // The mark keeps the ellipsis at the end of a text that runs from right to left.
  return `${letters.join("")}…${directionOf(text) === "rtl" ? "\u200f" : ""}`;
}

// Calls `draw` with the element's width whenever that changes.
function onWidth(element, draw) {
  let drawn = 0;
  const redraw = () => {
    drawn = element.clientWidth;
    if (drawn) draw(drawn);
  };
  new ResizeObserver(() => element.clientWidth !== drawn && requestAnimationFrame(redraw)).observe(element);
  // Once it is in the page, and before that is painted.
  queueMicrotask(redraw);
  return element;
}

function roundTicks(low, high) {
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, i) => (first + i) * step);
}

// A series has `xs`, `ys` and `names`. A trend's also has `lows`, `highs`, `counts`, and `weak` for periods that
// are too small to judge. These set the scale only if there are no others.
function heightsOf({ ys, highs, weak }) {
  if (!weak) return [Math.min(...ys), Math.max(...ys)];
  const firm = highs.filter((_, i) => !weak[i]);
  return [0, Math.max(...(firm.length ? firm : ys), 0.001)];
}

// A trend's line joins only neighbouring periods, and passes through no weak one.
function seriesMarks({ xs, ys, lows, highs, weak }, x, y, top) {
  const runs = [];
  xs.forEach((step, i) => {
    if (weak?.[i]) return;
    const last = runs.at(-1)?.at(-1);
    if (last != null && (!weak || xs[last] === step - 1)) runs.at(-1).push(i);
    else runs.push([i]);
  });
  const points = (run, values) => run.map((i) => `${x(xs[i])},${y(values[i])}`);
  const band = (run) => `M${[...points(run, highs), ...points(run, lows).reverse()].join("L")}Z`;
  const dot = (i, className) => svg("circle", { class: className, cx: x(xs[i]), cy: y(ys[i]), r: 2.2 });
  const beyond = (i) => svg("path", { class: "hollow", d: `M${x(xs[i]) - 3},${y(top) + 3}l3,-6l3,6Z` });
  return [
    lows && svg("path", { class: "band", d: runs.map(band).join("") }),
    svg("path", { class: "line", d: runs.map((run) => `M${points(run, ys).join("L")}`).join("") }),
    runs.filter((run) => run.length === 1).map(([i]) => dot(i, "dot")),
    xs.map((_, i) => weak?.[i] && (ys[i] > top ? beyond(i) : dot(i, "hollow"))),
  ];
}

function sparkline(series, width, height) {
  const [, top] = heightsOf(series);
  const x = scale(series.xs[0], series.xs.at(-1), 4, width - 4);
  const y = scale(0, top, height - 3, 4);
  const floor = svg("line", { class: "grid", x1: 0, x2: width, y1: y(0), y2: y(0) });
  return filled(drawing(width, height, floor, seriesMarks(series, x, y, top)), { "aria-hidden": true }, []);
}

function axisNames({ xs, names }, x, y) {
  const room = textWidth(names.at(-1)) + 24;
  let taken = -Infinity;
  return xs.map((value, i) => {
    const isLast = i === xs.length - 1;
    if (!isLast && (x(value) < taken + room || x(xs.at(-1)) - x(value) < 1.4 * room)) return null;
    taken = x(value);
    return svg("text", { class: "axis", x: taken, y, "text-anchor": isLast && i ? "end" : "middle" }, names[i]);
  });
}

// The drawing, and its two scales. A trend's numbers of documents stand under it as bars.
function plot(series, width) {
  const { xs, counts, tick } = series;
  const ticks = roundTicks(...heightsOf(series));
  const floor = counts ? 182 : 146;
  const left =
    14 +
    Math.max(...[...ticks.map(tick), counts ? number(Math.max(...counts)) : ""].map((text) => textWidth(text)), 26);
  const barWidth = clamp((0.7 * (width - left)) / (xs.at(-1) - xs[0] + 1), 1, 12);
  const x = scale(xs[0], xs.at(-1), left + 6, width - 8);
  const y = scale(ticks[0], ticks.at(-1), 146, 8);
  const level = (at, text) => [
    svg("line", { class: "grid", x1: left, x2: width, y1: at, y2: at }),
    svg("text", { class: "axis", x: left - 6, y: at + 4, "text-anchor": "end" }, text),
  ];
  const most = counts && Math.max(...counts);
  const bars = counts?.map((count, i) => {
    const height = Math.max((16 * count) / most, 1);
    return svg("rect", { class: "count", x: x(xs[i]) - barWidth / 2, y: floor - height, width: barWidth, height });
  });
  const grid = [ticks.map((value) => level(y(value), tick(value))), counts && level(floor - 16, number(most))];
  const chart = drawing(
    width,
    floor + 22,
    grid,
    bars,
    seriesMarks(series, x, y, ticks.at(-1)),
    axisNames(series, x, floor + 16),
  );
  return { chart, x, y: (value) => y(Math.min(value, ticks.at(-1))) };
}

// The pointer, a tap and the arrow keys move a dot along the line, and `describe` words the point under it.
function lineChart(title, series, describe) {
  const { xs, ys, weak } = series;
  const dot = svg("circle", { class: "cursor", r: 4.5 });
  const reading = html("p", { class: "reading quiet", "aria-live": "polite" });
  let shown;
  let current = weak?.includes(false) ? weak.lastIndexOf(false) : xs.length - 1;

  const point = (i) => {
    current = clamp(i, 0, xs.length - 1);
    if (shown) filled(dot, { cx: shown.x(xs[current]), cy: shown.y(ys[current]) }, []);
    reading.textContent = describe(current);
  };
  const aim = (event) => {
    const gaps = xs.map((value) => Math.abs(shown.x(value) - (event.clientX - frame.getBoundingClientRect().left)));
    point(gaps.indexOf(Math.min(...gaps)));
  };
  const keydown = (event) => {
    const to = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: xs.length }[event.key];
    if (to == null) return;
    event.preventDefault();
    point(to);
  };
  const frame = html("div", {
    class: "plot screen",
    tabindex: 0,
    role: "img",
    "aria-label": title,
    pointerdown: aim,
    pointermove: aim,
    keydown,
  });
  onWidth(frame, (width) => {
    shown = plot(series, width);
    refill(frame, filled(shown.chart, {}, [dot]));
    point(current);
  });
  point(current);
  // No script runs while pages are laid out, so paper has a drawing of its own.
  return [frame, html("div", { class: "paper" }, plot(series, 340).chart), reading];
}
