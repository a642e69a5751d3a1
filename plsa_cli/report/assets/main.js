// Wire the parts together. The address holds the open topic, so that a link or a reload comes back to it.

function selectTopic(topic) {
  showTopic(topic);
  try {
    history.replaceState(null, "", `#topic-${topic.topic}`);
  } catch {
    // A sandboxed preview may not change its address.
  }
}

function openTopic(topic) {
  selectTopic(topic);
  const { top } = byId("topic").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) byId("topic").scrollIntoView();
  // The button that was pressed may have gone with the old panel.
  if (document.activeElement === document.body) entries.get(topic).focus({ preventScroll: true });
}

const neighbour = (step) => ranked.at((ranked.indexOf(openedTopic) + step) % ranked.length);
const addressed = () => topics[/^#topic-(\d+)$/.exec(location.hash)?.[1]] ?? ranked[0];

function moveInList(event) {
  const topic = { ArrowDown: neighbour(1), ArrowUp: neighbour(-1), Home: ranked[0], End: ranked.at(-1) }[event.key];
  if (!topic) return;
  event.preventDefault();
  selectTopic(topic);
  entries.get(topic).focus({ preventScroll: true });
}

function keyInSearch(event) {
  if (event.key === "Enter" && searchedWord != null) openTopic(topics[words.topics[searchedWord][0]]);
}

function toggleWords() {
  wordCount = wordCount === FEW_WORDS ? MANY_WORDS : FEW_WORDS;
  showWords();
}

byId("topics").addEventListener("keydown", moveInList);
byId("previous").addEventListener("click", () => selectTopic(neighbour(-1)));
byId("next").addEventListener("click", () => selectTopic(neighbour(1)));
byId("relevance").addEventListener("input", showWords);
byId("more-words").addEventListener("click", toggleWords);
byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", keyInSearch);
addEventListener("hashchange", () => showTopic(addressed()));
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").select();
});

fill(
  "facts",
  sentence(
    plural(topics.length, "topic"),
    data.documents && plural(data.documents, "document"),
    data.tokens && `${plural(Math.round(data.tokens), "word")} counted`,
    `a vocabulary of ${number(data.vocabulary)}`,
  ),
);
fill("footer", `Made with plsa ${data.version}. Everything is in this one file, which uses no network.`);
fill("topics", [...entries.values()]);
fill("salient", words.salient.map((word) => wordButton(word, own(words.text[word], null))));
byId("salient").parentElement.hidden = topics.length === 1;
byId("list-order").hidden = ranked[0].share == null;
document.querySelector("main").hidden = byId("search").hidden = false;
if (trends.length) showTrend(trends[0]);
showFit(data.fit);
showTopic(addressed());
sizeMap(null);
