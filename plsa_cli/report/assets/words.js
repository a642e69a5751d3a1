// The open topic's words.

const FEW_WORDS = 18;
const MANY_WORDS = 30;
let wordCount = FEW_WORDS;

// Sievert and Shirley's relevance: λ log p(word | topic) + (1 - λ) log of its lift over p(word).
function relevantWords(topic, lambda) {
  const { words: places, values, weight } = words.chances[topic.topic];
  return (
    places
      .map((word, i) => ({ word, chance: values[i], own: values[i] * weight, overall: words.frequency[word] }))
      .filter((row) => row.chance > 1e-9)
      .map((row) => ({ ...row, relevance: Math.log(row.chance) - (1 - lambda) * Math.log(row.overall) }))
      // Words that only this topic uses tie at λ = 0, but for rounding.
      .sort((a, b) => b.relevance.toFixed(2) - a.relevance.toFixed(2) || b.chance - a.chance)
  );
}

const wordFigure = (row) => (words.tokens ? number(row.own * words.tokens) : percent(row.chance, 2));

// Pointing at a word shows its uses on the map, and pressing it lists them right under it.
function wordRow(row, longest) {
  const [enter, leave] = [() => smallMap.show({ uses: usesOf(row.word) }), () => smallMap.show({ uses: searchedUses })];
  const click = () => {
    const isOpen = button.getAttribute("aria-expanded") === "true";
    button.setAttribute("aria-expanded", !isOpen);
    if (isOpen) button.nextSibling.remove();
    else
      button.after(
        html("aside", {}, note("Topics that use “", own(words.text[row.word]), "”"), useBars(usesOf(row.word), 4)),
      );
  };
  const button = html(
    "button",
    { "aria-expanded": false, pointerenter: enter, focus: enter, pointerleave: leave, blur: leave, click },
    own(words.text[row.word], "clip"),
    track(row.own / longest, { whole: row.overall / longest }),
    figure(wordFigure(row)),
  );
  return button;
}

function showWords(topic) {
  const lambda = byId("relevance").valueAsNumber;
  const rows = relevantWords(topic, lambda);
  const shown = rows.slice(0, wordCount);
  const longest = Math.max(...shown.map((row) => Math.max(row.overall, row.own)));
  const describe = () => ({
    title: `Words of topic ${numbered(topic)}`,
    about: [`${words.tokens ? "Uses" : "Probability"} in the topic, in order of relevance at λ = ${lambda}.`],
    draw: (width) =>
      barDrawing(
        shown.map((row) => ({ name: words.text[row.word], value: row.own, text: wordFigure(row) })),
        width,
      ),
    rows: () =>
      shown.map((row) => ({
        ...topicCells(topic),
        word: words.text[row.word],
        probability: row.chance,
        overall_probability: row.overall,
      })),
  });
  byId("lambda").textContent = `λ = ${lambda.toFixed(2)}`;
  fill("words-heading", chartHeading("Words", describe));
  fill("more-words", wordCount === FEW_WORDS ? "Show more words" : "Show fewer").hidden = rows.length <= FEW_WORDS;
  fill(
    "words",
    shown.map((row) => wordRow(row, longest)),
  );
}

function toggleWords() {
  wordCount = wordCount === FEW_WORDS ? MANY_WORDS : FEW_WORDS;
  showWords(openedTopic);
}
