// Find a word, and the topics that use it.

const MAX_SUGGESTIONS = 16;
let searchedWord = null;
let searchKeys;

const searchKey = (text) => text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").trim();

function wordButton(word, ...children) {
  const [enter, leave] = [() => sizeMap(word), () => sizeMap(searchedWord)];
  const click = () => {
    byId("search").value = words.text[word];
    search();
    byId("search").focus({ preventScroll: true });
    scrollTo({ top: 0 });
  };
  return html("button", { pointerenter: enter, focus: enter, pointerleave: leave, blur: leave, click }, ...children);
}

// The word itself, then words that start with it, hold it, or are what it is a form of; the commonest first.
function matchingWords(query) {
  searchKeys ??= words.text.map(searchKey);
  const key = searchKey(query);
  const tests = [
    (word) => words.text[word] === query.trim().toLowerCase(),
    (word) => searchKeys[word] === key,
    (word) => searchKeys[word].startsWith(key),
    (word) => searchKeys[word].includes(key),
    (word) => key.split(/\s+/).includes(searchKeys[word]),
    (word) => searchKeys[word].length > Math.max(3, key.length - 4) && key.startsWith(searchKeys[word]),
  ];
  const all = [...searchKeys.keys()];
  return [...new Set(tests.flatMap((test) => all.filter(test).slice(0, MAX_SUGGESTIONS)))].slice(0, MAX_SUGGESTIONS);
}

function wordUses(word) {
  const uses = [...usesOf(word)];
  const rows = uses.map(([topic, part]) =>
    topicButton(topics[topic], {}, named(topics[topic]), track(part / (uses[0][1] || 1)), figure(percent(part, 0))),
  );
  const count = words.tokens && html("span", { class: "quiet" }, ` · about ${plural(Math.round(words.frequency[word] * words.tokens), "use")}`);
  return html("div", {}, html("h3", {}, "Topics that use “", own(words.text[word], null), "”", count), html("div", { class: "bars" }, rows));
}

function search() {
  const query = byId("search").value;
  const key = searchKey(query);
  const [best = null, ...others] = key ? matchingWords(query) : [];
  const labelled = topics.filter((topic) => key && searchKey(topic.label ?? "").includes(key));
  const chips = (title, buttons) => buttons.length > 0 && html("div", {}, html("h3", {}, title), html("div", { class: "chips" }, buttons));
  const carried = words.text.length < data.vocabulary ? `the ${plural(words.text.length, "word")} in this page` : "the model’s words";
  searchedWord = best;
  sizeMap(best);
  fill(
    "found",
    html(
      "div",
      { class: "pair" },
      best != null ? wordUses(best) : html("p", {}, `“${query.trim()}” is not among ${carried}. Very common and very rare words are left out.`),
      chips("Similar spellings", others.map((word) => wordButton(word, own(words.text[word], null)))),
      chips("Labels", labelled.map((topic) => topicButton(topic, {}, named(topic)))),
    ),
  ).hidden = !key;
}
