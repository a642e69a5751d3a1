// Shares by date and by category: for the open topic, and for all topics side by side.

const trends = data.trends.filter((trend) => trend.groups.length > 0);

function meanShare(trend, topic, first = 0, stop = trend.groups.length) {
  const documents = trend.documents.slice(first, stop);
  return sum(documents.map((count, i) => count * trend.shares[topic.topic][first + i])) / sum(documents);
}

const describeGroup = (trend, topic, i) =>
  `${trend.groups[i]}: ${percent(trend.shares[topic.topic][i])} of ${plural(trend.documents[i], "document")}`;

function topicTrend(trend, topic) {
  const shares = trend.shares[topic.topic];
  const title = `Share by ${trend.column}`;
  const describe = (i) => describeGroup(trend, topic, i);
  if (trend.period) {
    const tick = (share) => `${number(100 * share, 2)}%`;
    return lineChart({ title, xs: trend.steps, ys: shares, names: trend.groups, tick, describe, fromZero: true });
  }
  const order = shares.map((_, i) => i).sort((a, b) => shares[b] - shares[a]);
  const rows = order.map((i) =>
    html("div", { title: describe(i) }, own(trend.groups[i]), track(shares[i] / (shares[order[0]] || 1)), figure(percent(shares[i]))),
  );
  return html("section", {}, html("h3", {}, title), folded(html("div", { class: "bars wide" }), rows, 7, "group"));
}

function overTime(trend) {
  const count = trend.groups.length;
  const third = Math.max(1, Math.round(count / 3));
  const span = (first, stop) => [...new Set([trend.groups[first], trend.groups[stop - 1]])].join(" to ");
  const changes = topics
    .map((topic) => ({ topic, early: meanShare(trend, topic, 0, third), late: meanShare(trend, topic, count - third) }))
    .sort((a, b) => b.late - b.early - (a.late - a.early));
  const small = ({ topic, early, late }) =>
    topicButton(
      topic,
      { class: "small" },
      named(topic),
      sparkline(trend.steps, trend.shares[topic.topic]),
      html("span", { class: "quiet" }, html("span", {}, `${percent(early)} → ${percent(late)}`), `peak ${percent(Math.max(...trend.shares[topic.topic]), 0)}`),
    );
  fill(
    "trend-caption",
    `Each topic’s share of the average document, by ${trend.period} and to its own scale; those that grew most come first. `,
    `The figures compare ${span(0, third)} with ${span(count - third, count)}.`,
  );
  fill("trend", html("div", { class: "smalls" }, changes.map(small)));
}

function byCategory(trend) {
  const largest = Math.max(...trend.shares.map((shares) => Math.max(...shares)));
  const peak = (topic) => trend.shares[topic.topic].indexOf(Math.max(...trend.shares[topic.topic]));
  const heads = trend.groups.map((group, i) =>
    html("th", { scope: "col" }, html("span", { class: "clip" }, own(group, null)), html("span", { class: "quiet" }, number(trend.documents[i]))),
  );
  const cell = (topic, share, i) =>
    html(
      "td",
      { title: describeGroup(trend, topic, i), style: { "--fill": percent(0.7 * (share / largest) ** 0.7) } },
      share >= 0.005 ? percent(share, 0) : "",
    );
  const rows = [...ranked]
    .sort((a, b) => peak(a) - peak(b))
    .map((topic) =>
      html("tr", {}, html("th", { scope: "row" }, topicButton(topic, {}, named(topic))), trend.shares[topic.topic].map((share, i) => cell(topic, share, i))),
    );
  const head = html("thead", {}, html("tr", {}, html("th", { class: "figure quiet" }, "documents"), heads));
  const table = html("table", { class: heads.length > Math.max(2, innerWidth / 100 - 3) ? "crowded" : null }, head, html("tbody", {}, rows));
  fill("trend-caption", "Each topic’s share of the average document in each group. A column adds up to 100%.");
  fill("trend", html("div", { class: "scroller" }, table));
}

function showTrend(trend) {
  [...byId("columns").children].forEach((button, i) => button.setAttribute("aria-pressed", trends[i] === trend));
  (trend.period ? overTime : byCategory)(trend);
}

fill("columns", trends.map((trend) => html("button", { class: "clip", click: () => showTrend(trend) }, trend.column)));
byId("trends").hidden = trends.length === 0;
