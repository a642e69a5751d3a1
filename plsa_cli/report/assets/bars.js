// Bars: as elements in the page, where names can wrap, and as a drawing to save.

// All are fractions of the full width: the bar, a paler one behind it, and an interval.
function track(part, { whole = 0, low = null, high = null } = {}) {
  const span = (className, from, to) =>
    html("i", {
      class: className,
      style: { left: percent(Math.min(from, 1), 2), width: percent(Math.min(to, 1) - Math.min(from, 1), 2) },
    });
  return html(
    "span",
    { class: "track" },
    whole > 0 && span(null, 0, whole),
    span("own", 0, part),
    low != null && span("whisker", low, high),
  );
}

// Each of `bars` has a `name`, a `value` and its `text`, and may have an interval from `low` to `high`.
function barDrawing(bars, width) {
  const left = Math.min(0.4 * width, 12 + Math.max(...bars.map((bar) => textWidth(bar.name))));
  const right = width - 12 - Math.max(...bars.map((bar) => textWidth(bar.text)));
  const x = scale(0, Math.max(...bars.map((bar) => bar.high ?? bar.value), 1e-9), left, right);
  const row = ({ name, value, text, low, high }, i) => [
    svg("text", { x: left - 8, y: 22 * i + 15, "text-anchor": "end" }, shortened(name, left - 8)),
    svg("rect", { class: "bar", x: left, y: 22 * i + 4, width: Math.max(x(value) - left, 0), height: 14 }),
    low != null && svg("line", { class: "whisker", x1: x(low), x2: x(high), y1: 22 * i + 11, y2: 22 * i + 11 }),
    svg("text", { class: "axis", x: x(high ?? value) + 6, y: 22 * i + 15 }, text),
  ];
  return drawing(width, 22 * bars.length, bars.map(row));
}
