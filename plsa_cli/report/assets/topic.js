// The list of topics, and the panel of the one that is open.

let openedTopic = null;

const entries = new Map(
  ranked.map((topic) => [
    topic,
    topicLink(
      topic,
      { class: "entry" },
      badge(topic),
      html("b", {}, own(nameOf(topic), "clip")),
      figure(hasShares ? percent(topic.share) : ""),
      html("span", { class: "quiet" }, own(wordList(otherWords(topic)), "clip")),
      hasShares && track(topic.share / ranked[0].share),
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
  list.scrollTop = clamp(list.scrollTop, entry.offsetTop + entry.offsetHeight - list.clientHeight, entry.offsetTop);

  filled(byId("topic"), { style: hueOf(topic) }, []);
  fill("topic-name", badge(topic), own(nameOf(topic)));
  fill(
    "topic-facts",
    html(
      "p",
      {},
      sentence(
        hasShares && `${percent(topic.share)} of the text`,
        topic.leads != null && `the main topic of ${plural(topic.leads, "document")}`,
      ),
    ),
    note(own(wordList(topic.top))),
    topic.doubts.map((doubt) => note(doubtMark(doubt), ` ${doubt.reason}`)),
  );
  fill(
    "nearest",
    topic.nearest.length > 0 && html("span", { class: "quiet" }, "Related"),
    topic.nearest.map((other) => topicLink(topics[other], {}, named(topics[other]))),
  );
  showExamples(topic);
  fill(
    "topic-trends",
    trends.map((trend) => topicTrend(trend, topic)),
  );
  smallMap.show({ current: topic, uses: searchedUses });
  fill(
    "topic-measures",
    sentence(
      topic.coherence != null && `Coherence ${topic.coherence.toFixed(2)} (NPMI of the top words, from −1 to 1)`,
      topic.found_in != null && `found in ${topic.found_in} of ${plural(topic.restarts, "restart")}`,
      topic.drift != null && `drift ${topic.drift.toFixed(2)}`,
    ),
  );
}

function showExamples(topic) {
  const hasText = topic.examples.some((example) => example.parts);
  const passage = (parts) =>
    refill(
      own(parts.join(""), null, "blockquote"),
      parts.map((part, i) => (i % 2 ? html("mark", {}, part) : part)),
    );
  const items = topic.examples.map((example) =>
    html(
      "figure",
      {},
      example.parts && passage(example.parts),
      html(
        "figcaption",
        { class: "quiet" },
        html("span", {}, sourceOf(example)),
        figure(`${percent(example.share, 0)} this topic`),
      ),
    ),
  );
  fill(
    "examples",
    html("h3", {}, hasText ? "Typical passages" : "Typical documents"),
    !hasText && note("This page was made without the documents’ text, so it has no passages."),
    folded(html("div", { class: "passages" }), items, hasText ? 4 : 8, hasText ? "passage" : "document"),
  ).hidden = items.length === 0;
}

const neighbour = (step) => ranked.at((ranked.indexOf(openedTopic) + step) % ranked.length);

function moveInList(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const topic = { ArrowDown: neighbour(1), ArrowUp: neighbour(-1), Home: ranked[0], End: ranked.at(-1) }[event.key];
  if (!topic) return;
  event.preventDefault();
  // A key that is held down would fill the history with topics that nobody saw.
  choose({ place: placeOf(topic) }, !event.repeat && topic !== openedTopic);
  entries.get(topic).focus({ preventScroll: true });
  entries.get(topic).scrollIntoView({ block: "nearest" });
}

function buildExplorer() {
  fill("topics", [...entries.values()]).addEventListener("keydown", moveInList);
  fill(
    "small-map",
    smallMap.heading,
    smallMap.body,
    html("a", { class: "link", ...linkTo("map") }, "Enlarge the map"),
  ).hidden = topics.length === 1;
  byId("list-order").hidden = !hasShares;
  byId("previous").addEventListener("click", () => choose({ place: placeOf(neighbour(-1)) }));
  byId("next").addEventListener("click", () => choose({ place: placeOf(neighbour(1)) }));
  byId("relevance").addEventListener("input", (event) => choose({ weight: event.target.value }));
  byId("more-words").addEventListener("click", toggleWords);
}
