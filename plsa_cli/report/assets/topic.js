// The list of topics, and the panel of the one that is open.

const FEW_WORDS = 18;
const MANY_WORDS = 30;
let openedTopic;
let wordCount = FEW_WORDS;

const entries = new Map(
  ranked.map((topic) => [
    topic,
    topicButton(
      topic,
      { class: "entry", "data-topic": topic.topic },
      badge(topic),
      html("b", { class: "clip" }, own(nameOf(topic), null)),
      figure(topic.share == null ? "" : percent(topic.share)),
      html("span", { class: "clip quiet" }, own(topic.top.slice(topic.label ? 0 : 3).join(", "), null)),
      topic.share != null && track(topic.share / ranked[0].share),
    ),
  ]),
);

function showTopic(topic) {
  openedTopic = topic;
  for (const [other, entry] of entries) {
    entry.setAttribute("aria-current", other === topic);
    entry.tabIndex = other === topic ? 0 : -1;
  }
  const [list, entry] = [byId("topics"), entries.get(topic)];
  list.scrollTop = Math.min(Math.max(list.scrollTop, entry.offsetTop + entry.offsetHeight - list.clientHeight), entry.offsetTop);

  filled(byId("topic"), { style: hueOf(topic) }, []);
  fill("topic-name", badge(topic), own(nameOf(topic), null));
  byId("topic-facts").textContent = sentence(
    topic.share != null && `${percent(topic.share)} of the text`,
    topic.leads != null && `the main topic of ${plural(topic.leads, "document")}`,
    topic.coherence != null && `coherence ${topic.coherence.toFixed(2)} (NPMI)`,
    topic.found_in != null && `found in ${topic.found_in} of ${plural(topic.restarts, "restart")}`,
    topic.drift != null && `drift ${topic.drift.toFixed(2)}`,
  );
  fill(
    "nearest",
    topic.nearest.length > 0 && html("span", { class: "quiet" }, "Closest"),
    topic.nearest.map((other) => topicButton(topics[other], {}, named(topics[other]))),
  );
  showWords();
  markOnMap(topic);
  showExamples(topic);
  fill("topic-trends", trends.map((trend) => topicTrend(trend, topic)));
}

// Sievert and Shirley's relevance: λ log p(word | topic) + (1 - λ) log of its lift over p(word).
function showWords() {
  const lambda = byId("relevance").valueAsNumber;
  const { words: places, values, weight } = words.chances[openedTopic.topic];
  const rows = places
    .map((word, i) => ({ word, chance: values[i], overall: words.frequency[word] }))
    .filter((row) => row.chance > 1e-9)
    .map((row) => ({ ...row, relevance: Math.log(row.chance) - (1 - lambda) * Math.log(row.overall) }))
    // Words that only this topic uses tie at λ = 0, but for rounding.
    .sort((a, b) => b.relevance.toFixed(2) - a.relevance.toFixed(2) || b.chance - a.chance);
  const shown = rows.slice(0, wordCount);
  const longest = Math.max(...shown.map((row) => Math.max(row.overall, row.chance * weight)));
  byId("lambda").textContent = `λ = ${lambda.toFixed(2)}`;
  fill("more-words", wordCount === FEW_WORDS ? "Show more words" : "Show fewer").hidden = rows.length <= FEW_WORDS;
  fill(
    "words",
    shown.map(({ word, chance, overall }) =>
      wordButton(
        word,
        own(words.text[word]),
        track((chance * weight) / longest, overall / longest),
        figure(words.tokens ? number(chance * weight * words.tokens) : percent(chance, 2)),
      ),
    ),
  );
}

function showExamples(topic) {
  const hasText = topic.examples.some((example) => example.parts);
  const items = topic.examples.map(({ id, tags, share, parts }) =>
    html(
      "figure",
      {},
      parts && html("blockquote", { dir: "auto", lang: data.language }, parts.map((part, i) => (i % 2 ? html("mark", {}, part) : part))),
      html("figcaption", { class: "quiet" }, own(sentence(...tags, /^\d+(#\d+)?$/.test(id) ? `document ${id}` : id)), figure(`${percent(share, 0)} this topic`)),
    ),
  );
  fill(
    "examples",
    html("h3", {}, hasText ? "Typical passages" : "Typical documents"),
    !hasText && html("p", { class: "quiet" }, "This page was made without the documents’ text, so it has no passages."),
    folded(html("div", { class: "passages" }), items, hasText ? 4 : 8, hasText ? "passage" : "document"),
  ).hidden = items.length === 0;
}
