// Line charts, drawn at the size that they are shown at.

const scale = (low, high, from, to) => (value) =>
  high > low ? from + ((value - low) / (high - low)) * (to - from) : (from + to) / 2;

function roundTicks(low, high) {
  const rough = (high - low || Math.abs(high) || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, i) => (first + i) * step);
}

function curve(points, floor) {
  const path = `M${points.map((point) => point.map((value) => value.toFixed(1))).join("L")}`;
  return [
    floor != null && svg("path", { class: "area", d: `${path}V${floor}H${points[0][0]}Z` }),
    svg("path", { class: "line", d: `${path}h0` }),
  ];
}

function sparkline(xs, ys) {
  const x = scale(xs[0], xs.at(-1), 0, 200);
  const y = scale(0, Math.max(...ys, 0.001), 50, 2);
  const attributes = { class: "chart", viewBox: "0 0 200 50", preserveAspectRatio: "none", "aria-hidden": true };
  return svg("svg", attributes, curve(xs.map((step, i) => [x(step), y(ys[i])]), 50));
}

// The pointer and the arrow keys move a dot along the line, and `describe` words the point under it.
function lineChart({ title, xs, ys, names, tick, describe, fromZero }) {
  const height = 170;
  const ticks = roundTicks(fromZero ? 0 : Math.min(...ys), Math.max(...ys));
  const left = 12 + 7 * Math.max(...ticks.map((value) => tick(value).length));
  const y = scale(ticks[0], ticks.at(-1), height - 24, 8);
  const dot = svg("circle", { r: 4.5 });
  const reading = html("p", { class: "reading quiet", "aria-live": "polite" });
  let x;
  let current = xs.length - 1;

  const point = (i) => {
    current = Math.min(Math.max(i, 0), xs.length - 1);
    filled(dot, { cx: x(xs[current]), cy: y(ys[current]) }, []);
    reading.textContent = describe(current);
  };
  const pointermove = (event) => {
    const at = event.clientX - chart.getBoundingClientRect().left;
    const gaps = xs.map((value) => Math.abs(x(value) - at));
    point(gaps.indexOf(Math.min(...gaps)));
  };
  const keydown = (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move) point(current + move);
  };
  const chart = svg("svg", { class: "chart", height, tabindex: 0, role: "img", "aria-label": title, pointermove, keydown });

  function draw(width) {
    x = scale(xs[0], xs.at(-1), left, width - 6);
    const room = 7 * names.at(-1).length + 30;
    let taken = -Infinity;
    const labels = xs.flatMap((value, i) => {
      const last = i === xs.length - 1;
      if (!last && (x(value) < taken + room || x(xs.at(-1)) - x(value) < 1.2 * room)) return [];
      taken = x(value);
      return svg("text", { x: taken, y: height - 6, "text-anchor": last && i ? "end" : "middle" }, names[i]);
    });
    const grid = ticks.flatMap((value) => [
      svg("line", { class: "grid", x1: left, x2: width - 6, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, tick(value)),
    ]);
    chart.replaceChildren();
    filled(chart, {}, [grid, curve(xs.map((value, i) => [x(value), y(ys[i])]), fromZero ? y(0) : null), labels, dot]);
    point(current);
  }
  const frame = html("div", {}, chart);
  new ResizeObserver(([entry]) => entry.contentRect.width && draw(entry.contentRect.width)).observe(frame);
  return html("section", {}, html("h3", {}, title), frame, reading);
}
