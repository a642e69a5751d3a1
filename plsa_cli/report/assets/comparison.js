// All topics side by side: over time as small charts, and by category as a table.

const PAPER_COLUMNS = 8; // that fit across a page, upright
const shadeOf = (share, largest) => 0.7 * Math.min(share / largest, 1) ** 0.7;
const peakShare = (trend, topic) => heightsOf(seriesOf(trend, topic))[1];

function overTime(trend) {
  const order = [...ranked].sort(
    (a, b) => directionOfChange(trend, b) - directionOfChange(trend, a) || growthOf(trend, b) - growthOf(trend, a),
  );
  const scaleOf = (topic) => `top ${roughPercent(peakShare(trend, topic))}`;
  const small = (topic) =>
    topicLink(
      topic,
      { class: "small" },
      named(topic),
      sparkline(seriesOf(trend, topic), 200, 56),
      html(
        "span",
        { class: "quiet" },
        html("span", { class: "verdict" }, verdict(trend, topic)),
        html("span", { class: "figure" }, scaleOf(topic)),
      ),
    );
  const tile = (topic, i) =>
    svg(
      "g",
      { transform: `translate(${240 * (i % 4)} ${104 * Math.floor(i / 4)})` },
      svg("text", { y: 12 }, shortened(numbered(topic), 220)),
      svg("g", { transform: "translate(0 18)" }, [...sparkline(seriesOf(trend, topic), 220, 56).childNodes]),
      svg(
        "text",
        { class: "axis", y: 88, "font-size": 11 },
        sentence(html("span", {}, verdict(trend, topic)).textContent, scaleOf(topic)),
      ),
    );
  const span = `Every chart runs from ${trend.groups[0]} to ${trend.groups.at(-1)} and has its own scale, from zero to the top that is given under it.`;
  return {
    about: [...trendKey(trend, false), span, changeNote(trend)].filter(Boolean),
    body: html("div", { class: "smalls" }, order.map(small)),
    draw: () => drawing(960, 104 * Math.ceil(order.length / 4), order.map(tile)),
  };
}

function shareTable(trend, order, groups, largest, read) {
  const head = (i) =>
    html("th", { scope: "col" }, groupName(trend, i), html("span", { class: "quiet" }, number(trend.documents[i])));
  const cell = (topic, i) => {
    const share = trend.shares[topic.topic][i];
    const shade = trend.tooSmall[i] ? { class: "weak" } : { style: { "--fill": percent(shadeOf(share, largest)) } };
    const point = () => read(topic, i);
    return html("td", { ...shade, click: point, pointerenter: point }, share >= 0.005 ? percent(share, 0) : "");
  };
  const row = (topic) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, topicLink(topic, {}, named(topic))),
      groups.map((i) => cell(topic, i)),
    );
  const heads = html("tr", {}, html("th", { class: "figure quiet" }, "documents"), groups.map(head));
  return html("table", {}, html("thead", {}, heads), html("tbody", {}, order.map(row)));
}

function shareDrawing(trend, order, groups, largest) {
  const [left, top] = [220, 130];
  const head = (i, column) =>
    svg(
      "text",
      { transform: `translate(${left + 44 * column + 22} ${top - 6}) rotate(-50)` },
      `${shortened(trend.groups[i], 110)} (${number(trend.documents[i])})`,
    );
  const cell = (share, i, x, y) => [
    !trend.tooSmall[i] &&
      svg("rect", { class: "bar", x, y, width: 42, height: 20, "fill-opacity": shadeOf(share, largest).toFixed(2) }),
    share >= 0.005 &&
      svg(
        "text",
        { class: trend.tooSmall[i] ? "axis" : null, x: x + 21, y: y + 14, "text-anchor": "middle" },
        percent(share, 0),
      ),
  ];
  const row = (topic, place) => [
    svg("text", { y: top + 22 * place + 14 }, shortened(numbered(topic), left - 8)),
    groups.map((i, column) => cell(trend.shares[topic.topic][i], i, left + 44 * column, top + 22 * place)),
  ];
  return drawing(left + 44 * groups.length + 90, top + 22 * order.length, groups.map(head), order.map(row));
}

function byCategory(trend) {
  const groups = [...trend.groups.keys()].sort((a, b) => trend.tooSmall[a] - trend.tooSmall[b]);
  const firmShares = (topic) => groups.map((i) => (trend.tooSmall[i] ? 0 : trend.shares[topic.topic][i]));
  const largest = Math.max(...topics.map((topic) => Math.max(...firmShares(topic))), 0.001);
  const peaks = topics.map(firmShares).map((shares) => shares.indexOf(Math.max(...shares)));
  const order = [...ranked].sort((a, b) => peaks[a.topic] - peaks[b.topic]);
  const reading = html(
    "p",
    { class: "reading quiet screen", "aria-live": "polite" },
    "Point at a cell, or tap it, for its interval.",
  );
  const read = (topic, i) => refill(reading, own(nameOf(topic)), " in ", describeGroup(trend, topic, i));
  const table = (columns) => shareTable(trend, order, columns, largest, read);
  // Paper cannot scroll, so there the columns are dealt into tables of about equal width.
  const width = Math.ceil(groups.length / Math.ceil(groups.length / PAPER_COLUMNS));
  const blocks = groups.flatMap((_, i) => (i % width ? [] : [groups.slice(i, i + width)]));
  const scroller = html(
    "div",
    { class: `scroller screen${groups.length > 10 ? " crowded" : ""}`, tabindex: 0 },
    table(groups),
  );
  return {
    about: [
      `${SHARE_MEANING} in each group. A column adds up to 100%.`,
      trend.tooSmall.includes(true) && "Groups with too few documents to judge come last, unshaded.",
    ].filter(Boolean),
    body: [reading, scroller, html("div", { class: "paper" }, blocks.map(table))],
    draw: () => shareDrawing(trend, order, groups, largest),
  };
}

function showComparison(trend) {
  const title = `All topics by ${trend.column}`;
  const { about, body, draw } = (trend.period ? overTime : byCategory)(trend);
  const rows = () => topics.flatMap((topic) => groupRows(trend, topic));
  [...byId("columns").children].forEach((button, i) => button.setAttribute("aria-pressed", trends[i] === trend));
  fill(
    "trend",
    chartHeading(title, () => ({ title, about, draw, rows })),
    note(about.join(" ")),
    body,
  );
}

function buildTrendsView() {
  fill(
    "columns",
    trends.map((trend, i) => html("button", { click: () => choose({ by: `${i}` }) }, own(trend.column))),
  ).hidden = trends.length < 2;
}
