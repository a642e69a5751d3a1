// The results of a search.

const FEW_TOPICS = 6;
let searchedUses = null;

// The topics that use a word, or several, as bars.
function useBars({ parts, each }, count) {
  const [largest] = parts.values();
  const partOf = (uses, topic) => (uses.parts.has(topic) ? percent(uses.parts.get(topic), 0) : "–");
  const rows = [...parts].map(([topic, part]) => {
    const text = each ? each.map((uses) => partOf(uses, topic)).join(" + ") : roughPercent(part);
    return topicLink(topics[topic], {}, named(topics[topic]), track(part / (largest || 1)), figure(text));
  });
  return folded(
    html("div", { class: "bars uses", style: { "--figure": `${3.2 * (each?.length ?? 1)}em` } }, []),
    rows,
    count,
    "topic",
  );
}

function usesSection(uses, [word]) {
  const rest = 1 - sum([...uses.parts.values()]);
  const about = uses.each
    ? "Topics that use all the words come first. The figures are each topic’s part of each word’s uses."
    : sentence(
        words.tokens && `About ${plural(Math.round(words.frequency[word] * words.tokens), "use")}`,
        rest > 0.02 && `${percent(rest, 0)} of them thinly spread over topics not listed`,
      );
  return html(
    "div",
    {},
    html("h3", {}, "Topics that use “", own(uses.text), "”"),
    about && note(about),
    useBars(uses, FEW_TOPICS),
  );
}

function unknownTerms(terms) {
  const carried =
    words.text.length < data.vocabulary ? `the ${plural(words.text.length, "word")} in this page` : "the model’s words";
  const missing = terms.filter((term) => term.word == null).map((term) => ["“", own(term.text), "”"]);
  const guessed = terms.filter((term) => term.word != null && !term.isExact);
  return [
    missing.length > 0 &&
      html(
        "p",
        {},
        parted(missing, ", "),
        ` ${missing.length > 1 ? "are" : "is"} not among ${carried}. Very common and very rare words are left out.`,
      ),
    guessed.map(({ text, word }) => note("“", own(words.text[word]), "” stands in for “", own(text), "”.")),
  ];
}

const labelledAs = (query) =>
  topics.filter((topic) => searchKey(query) && searchKey(topic.label ?? "").includes(searchKey(query)));

function showSearch(query) {
  const terms = searchKey(query) ? queryTerms(query.trim()) : [];
  const wanted = [...new Set(terms.map((term) => term.word).filter((word) => word != null))];
  const similar =
    terms.length === 1 || UNSPACED.test(query) ? similarWords(query).filter((word) => !wanted.includes(word)) : [];
  const searchFor = (q) => () => {
    choose({ q });
    byId("search").focus();
  };
  const chips = (title, items) =>
    items.length > 0 && html("div", {}, html("h3", {}, title), html("div", { class: "chips" }, items));
  searchedUses = wanted.length ? jointUses(wanted) : null;
  for (const map of [smallMap, largeMap]) map.show({ uses: searchedUses });
  fill(
    "found",
    html("button", { class: "link close", click: searchFor("") }, "Clear"),
    unknownTerms(terms),
    html(
      "div",
      { class: "pair" },
      searchedUses && usesSection(searchedUses, wanted),
      chips(
        "Topics with this in their name",
        labelledAs(query).map((topic) => topicLink(topic, {}, named(topic))),
      ),
      chips(
        "Similar spellings",
        similar.map((word) => html("button", { click: searchFor(words.text[word]) }, own(words.text[word]))),
      ),
    ),
  ).hidden = terms.length === 0;
}

function keyInSearch(event) {
  // Enter also ends the composing of a Japanese or Chinese word.
  if (event.isComposing) return;
  const best = byId("found").querySelector("a[data-topic]");
  if (event.key === "Enter" && best) visit(placeOf(topics[best.dataset.topic]));
  if (event.key === "Escape") choose({ q: "" });
}
