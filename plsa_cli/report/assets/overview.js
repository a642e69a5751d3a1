// The first view, which answers "what is in these texts?" for a reader who has never met a topic model.

const FIT_A_SCREEN = 7; // with more topics, a list of them all comes before their summaries
const FIT_TWO_PAGES = 25; // with more, paper has that list, and the summaries of the largest alone
const LARGEST_ON_PAPER = 10;
const [mainTrend] = trends;

// The few topics that changed most.
function findings() {
  const change = (topic) =>
    ["early", "late"].map((side) => roughPercent(mainTrend.change.topics[topic.topic][side])).join("\u00a0→\u00a0");
  const mention = (topic) => [topicLink(topic, { class: "inline" }, own(nameOf(topic))), ` (${change(topic)})`];
  const line = (title, list) =>
    list.length > 0 &&
    html(
      "p",
      {},
      html("b", {}, title),
      html("span", {}, parted(list.slice(0, 3).map(mention), " · "), list.length > 3 && ` and ${list.length - 3} more`),
    );
  const moved = (direction) =>
    topics
      .filter((topic) => directionOfChange(mainTrend, topic) === direction)
      .sort((a, b) => direction * (growthOf(mainTrend, b) - growthOf(mainTrend, a)));
  const lines = [line("▲ Rose most", moved(1)), line("▼ Fell most", moved(-1))].filter(Boolean);
  return (
    lines.length > 0 && [
      lines,
      note(`${SHARE_MEANING} in ${mainTrend.change.early.span}, and then in ${mainTrend.change.late.span}.`),
    ]
  );
}

function describeSizes() {
  const size = (topic) =>
    sentence(
      hasShares && percent(topic.share),
      topic.leads != null && plural(topic.leads, "document"),
      ...topic.doubts.map((doubt) => doubt.mark),
    );
  return {
    title: data.title,
    about: [
      hasShares
        ? "Each topic’s share of the text, and the documents that have it as their main topic."
        : "The topics’ sizes are not known.",
    ],
    draw: (width) =>
      barDrawing(
        ranked.map((topic) => ({ name: numbered(topic), value: topic.share ?? 0, text: size(topic) })),
        width,
      ),
    rows: () =>
      ranked.map((topic) => ({
        ...topicCells(topic),
        share_of_text: topic.share,
        main_documents: topic.leads,
        words: topic.top.join(", "),
        ...(mainTrend && { trend: html("span", {}, verdict(mainTrend, topic)).textContent }),
        doubts: topic.doubts.map((doubt) => doubt.mark).join(", "),
        quotation: topic.quotations[0]?.text,
      })),
  };
}

function glance(topic) {
  const direction = directionOfChange(mainTrend, topic);
  return topicLink(
    topic,
    { style: { ...hueOf(topic), "--fill": percent(hasShares ? topic.share / ranked[0].share : 0) } },
    figure(topic.topic),
    own(nameOf(topic), "clip"),
    topic.doubts.length > 0 && doubtMark({ mark: "?", reason: topic.doubts.map((doubt) => doubt.reason).join(" ") }),
    direction !== 0 && html("span", { class: "arrow" }, arrowOf(direction)),
    hasShares && html("span", { class: "figure" }, percent(topic.share)),
  );
}

function summary(topic, place) {
  const quotation = ({ text, example }, i) =>
    html(
      "figure",
      { class: i ? "second" : null },
      own(text, null, "blockquote"),
      " ",
      html("figcaption", { class: "quiet" }, sourceOf(topic.examples[example])),
    );
  return html(
    "article",
    {
      class: `summary${topics.length > FIT_TWO_PAGES && place >= LARGEST_ON_PAPER ? " lesser" : ""}`,
      style: hueOf(topic),
    },
    html(
      "div",
      { class: "subject" },
      badge(topic),
      html("h3", {}, topicLink(topic, {}, own(nameOf(topic))), " ", topic.doubts.map(doubtMark)),
      note(own(wordList(otherWords(topic).slice(0, 5)))),
    ),
    hasShares &&
      html(
        "div",
        { class: "size" },
        html("p", {}, html("b", {}, percent(topic.share)), html("span", { class: "quiet" }, " of the text")),
        track(topic.share / ranked[0].share),
        topic.leads != null && note(`main topic of ${plural(topic.leads, "document")}`),
      ),
    hasQuotations && html("div", { class: "quotations" }, topic.quotations.map(quotation)),
    mainTrend &&
      html(
        "div",
        { class: "course" },
        mainTrend.period && sparkline(seriesOf(mainTrend, topic), 190, 40),
        html("p", { class: "verdict quiet" }, verdict(mainTrend, topic)),
      ),
  );
}
const hasQuotations = topics.some((topic) => topic.quotations.length > 0);

const DOUBT_MEANINGS = {
  "one source": "most of its text is from one document",
  unstable: "it came up in half of the runs of the analysis or fewer",
  drifted: "its words have changed much since it was named or last fitted",
  "loose words": "its words occur together no more than by chance",
};

function overviewNotes() {
  const marks = [...new Set(topics.flatMap((topic) => topic.doubts.map((doubt) => doubt.mark)))];
  const aboutTrend = mainTrend?.period
    ? [...trendKey(mainTrend, false), "Each chart has its own scale.", changeNote(mainTrend)]
    : [`${SHARE_MEANING} in the group.`];
  return [
    marks.length > 0 &&
      html(
        "p",
        {},
        html("b", {}, "Read with care. "),
        marks.map((mark) => [doubtMark({ mark }), ` ${DOUBT_MEANINGS[mark]}. `]),
      ),
    mainTrend && html("p", {}, html("b", {}, "Trends. "), aboutTrend.filter(Boolean).join(" ")),
    data.omissions.map((text) => html("p", {}, text)),
    topics.some((topic) => !topic.label) &&
      html(
        "p",
        {},
        html("b", {}, "Names. "),
        "A topic that nobody has named goes by up to three of its most telling words.",
      ),
  ];
}

function buildOverview() {
  const isLong = topics.length > FIT_A_SCREEN;
  const isCut = topics.length > FIT_TWO_PAGES;
  const trendHead =
    mainTrend &&
    (mainTrend.period ? `${mainTrend.groups[0]} to ${mainTrend.groups.at(-1)}` : ["By ", own(mainTrend.column)]);
  const columns = [
    ["--subject", "Topic"],
    ["--size", hasShares && "Size"],
    ["--quotations", hasQuotations && "In the texts’ own words"],
    ["--course", trendHead],
  ].filter(([, head]) => head);
  const printAll = html(
    "label",
    { class: "quiet" },
    html("input", { id: "print-all", type: "checkbox" }),
    ` Print all of these, and not only the ${LARGEST_ON_PAPER} largest`,
  );
  const glanceKey = sentence(
    hasShares && "Share of the text, largest first",
    topics.some((topic) => directionOfChange(mainTrend, topic)) && "▲ rose · ▼ fell",
    topics.some((topic) => topic.doubts.length) && "? read with care",
  );
  fill(
    "guide",
    html(
      "b",
      {},
      `${plural(topics.length, "topic")} ${topics.length > 1 ? "run" : "runs"} through ${data.documents ? plural(data.documents, "document") : "these texts"}. `,
    ),
    `A topic is a group of words that a program found to occur together; a document can mix several${hasShares ? ", and a topic’s size is its share of all the text" : ""}.`,
    html("span", { class: "screen" }, " Choose a name to read more."),
  );
  fill("findings", isLong && findings());
  if (isLong)
    fill(
      "glance",
      chartHeading("All topics at a glance", describeSizes),
      note(glanceKey),
      html("div", { class: "glance" }, ranked.map(glance)),
    );
  fill(
    "summaries",
    isLong && html("div", { class: "heading screen" }, html("h3", {}, "Topic by topic"), isCut && printAll),
    isCut &&
      html("h3", { class: "paper largest" }, `The ${LARGEST_ON_PAPER} largest of the ${number(topics.length)} topics`),
    html(
      "div",
      { class: "summary heads quiet" },
      columns.map(([, head]) => html("span", {}, head)),
    ),
    ranked.map(summary),
    !isLong && html("div", { class: "saving-sizes screen" }, chartHeading("The topics’ sizes", describeSizes)),
  );
  const style = { "--columns": columns.map(([width]) => `minmax(0, var(${width}))`).join(" ") };
  filled(byId("overview-view"), { style, "data-length": isCut ? "cut" : isLong ? "long" : "short" }, []);
  fill("overview-notes", overviewNotes());
}
