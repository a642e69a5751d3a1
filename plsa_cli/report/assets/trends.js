// One topic's mean share by date or by category, drawn and put in words.

const FEW_GROUPS = 7;
const SHARE_MEANING = "The mean share of a document’s text";

const seriesOf = (trend, { topic }) => ({
  xs: trend.steps,
  ys: trend.shares[topic],
  lows: trend.low[topic],
  highs: trend.high[topic],
  counts: trend.documents,
  weak: trend.tooSmall,
  names: trend.groups,
  tick: (share) => `${number(100 * share, 2)}%`,
});

// A name such as rec.sport.hockey may break after its dots.
function groupName({ groups }, i) {
  const pieces = groups[i].match(/[^._/]+[._/]*|[._/]+/g);
  return refill(
    own(groups[i]),
    pieces.map((piece) => [piece, html("wbr", {})]),
  );
}

const groupRows = (trend, topic) =>
  trend.groups.map((group, i) => ({
    ...topicCells(topic),
    column: trend.column,
    group,
    mean_share: trend.shares[topic.topic][i],
    low: trend.low[topic.topic][i],
    high: trend.high[topic.topic][i],
    documents: trend.documents[i],
    main_documents: trend.leads[topic.topic][i],
    too_small: trend.tooSmall[i],
  }));

function describeGroup(trend, { topic }, i) {
  const interval = trend.tooSmall[i]
    ? "too few to judge"
    : `95% interval ${percent(trend.low[topic][i])} to ${percent(trend.high[topic][i])}`;
  const main = `the main topic of ${number(trend.leads[topic][i])} of ${plural(trend.documents[i], "document")}`;
  return `\u2068${trend.groups[i]}\u2069: on average ${percent(trend.shares[topic][i])} of the text (${interval}); ${main}.`;
}

// 1 if the topic clearly rose, -1 if it clearly fell, and otherwise 0.
function directionOfChange(trend, { topic }) {
  const change = trend?.change?.topics[topic];
  return change?.isClear ? Math.sign(change.late - change.early) : 0;
}
const growthOf = ({ change }, { topic }) => (change ? change.topics[topic].late - change.topics[topic].early : 0);
const arrowOf = (direction) => (direction > 0 ? "▲" : "▼");

// What may be said of a topic in a few words: a clear change, or else a group where it stands out.
function verdict(trend, topic) {
  const direction = directionOfChange(trend, topic);
  const peak = trend.peaks[topic.topic];
  if (direction) {
    const { early, late } = trend.change.topics[topic.topic];
    return [
      html("b", {}, `${arrowOf(direction)} ${direction > 0 ? "Rose" : "Fell"}`),
      ` from ${roughPercent(early)} to ${roughPercent(late)}`,
    ];
  }
  if (peak != null)
    return [
      "Stands out in ",
      html("b", {}, groupName(trend, peak)),
      ` (${roughPercent(trend.shares[topic.topic][peak])})`,
    ];
  if (trend.period) return trend.change ? "No clear change" : "Too few documents to judge";
  return trend.tooSmall.includes(false) ? "No group stands out" : "Too few documents to judge";
}

function changeNote({ change }) {
  const side = ({ span, documents }) => `${span} (${plural(documents, "document")})`;
  return (
    change &&
    `“Rose” and “fell” compare ${side(change.early)} with ${side(change.late)}, and are said only where chance is unlikely to explain the difference.`
  );
}

// The lines that tell how to read a chart of this trend.
const trendKey = (trend, hasCounts) =>
  [
    `${SHARE_MEANING}, ${trend.period ? `by ${trend.period}, with its 95% interval as a band` : "with its 95% interval as a line"}.`,
    hasCounts && (trend.period ? "Grey bars count the documents." : "Numbers of documents are in brackets."),
    trend.period &&
      trend.tooSmall.includes(true) &&
      `A hollow mark is a ${trend.period} with too few documents to judge.`,
    trend.leftOut > 0 &&
      `Left out: ${plural(trend.leftOut, "document")} without words${trend.period ? ", without a date, or dated far from the rest" : ""}.`,
  ].filter(Boolean);

// Groups that are too small to judge come last, and do not set the scale.
function groupBars(trend, topic) {
  const series = seriesOf(trend, topic);
  const { ys, lows, highs, weak, counts } = series;
  const [, top] = heightsOf(series);
  const order = [...ys.keys()].sort((a, b) => weak[a] - weak[b] || ys[b] - ys[a]);
  const reading = html("p", { class: "reading quiet", "aria-live": "polite" }, describeGroup(trend, topic, order[0]));
  const row = (i) => {
    const read = () => (reading.textContent = describeGroup(trend, topic, i));
    return html(
      "button",
      { class: weak[i] ? "weak" : null, click: read, pointerenter: read, focus: read },
      html("span", {}, groupName(trend, i), html("span", { class: "quiet count" }, ` (${number(counts[i])})`)),
      weak[i]
        ? html("span", { class: "quiet" }, "too few to judge")
        : track(ys[i] / top, { low: lows[i] / top, high: highs[i] / top }),
      figure(percent(ys[i])),
    );
  };
  const bar = (i) => ({
    name: `${trend.groups[i]} (${number(counts[i])})`,
    ...(weak[i]
      ? { value: 0, text: "too few to judge" }
      : { value: ys[i], low: lows[i], high: highs[i], text: percent(ys[i]) }),
  });
  return {
    body: [folded(html("div", { class: "bars groups" }), order.map(row), FEW_GROUPS, "group"), reading],
    draw: (width) => barDrawing(order.map(bar), width),
  };
}

function topicTrend(trend, topic) {
  const title = `Share by ${trend.column}`;
  const series = seriesOf(trend, topic);
  const { body, draw } = trend.period
    ? {
        body: lineChart(title, series, (i) => describeGroup(trend, topic, i)),
        draw: (width) => plot(series, width).chart,
      }
    : groupBars(trend, topic);
  const about = trendKey(trend, true);
  const heading = chartHeading(title, () => ({
    title: `${title}: topic ${numbered(topic)}`,
    about,
    draw,
    rows: () => groupRows(trend, topic),
  }));
  const said = html("p", { class: "verdict" }, verdict(trend, topic));
  const comparison = directionOfChange(trend, topic) ? changeNote(trend) : "";
  return html("section", {}, heading, said, body, html("p", { class: "key quiet" }, [...about, comparison].join(" ")));
}
