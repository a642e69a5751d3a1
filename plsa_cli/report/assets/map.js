// The map of topics. Areas show shares or, while a word is pointed at or searched for, that word's uses.

const SIDE = 1000;
const NAME_SIZE = topics.length > 12 ? 25 : 32;
const placeOf = (topic) => topic.circle.map((value) => SIDE * value);
const links = svg("g", {});
const mapNames = svg("g", {});

const bubbles = topics.map((topic) => {
  const [cx, cy, r] = placeOf(topic);
  return svg(
    "g",
    { style: hueOf(topic), "data-topic": topic.topic, click: () => openTopic(topic) },
    svg("title", {}, sentence(nameOf(topic), topic.share != null && percent(topic.share))),
    svg("circle", { cx, cy, r: Math.max(r, 5) }),
    svg("text", { x: cx, y: cy, "font-size": Math.min(34, Math.max(r, 17)) }, topic.topic),
  );
});

// A name goes below or above its circle where it covers nothing else. The open topic has first choice.
function nameTopics(current) {
  const boxes = topics.map(placeOf).map(([x, y, r]) => [x - 0.9 * r, y - 0.9 * r, x + 0.9 * r, y + 0.9 * r]);
  const isFree = ([left, top, right, bottom]) =>
    top > 0 && bottom < SIDE && boxes.every((box) => right < box[0] || left > box[2] || bottom < box[1] || top > box[3]);
  const order = new Set([current, ...current.nearest.map((other) => topics[other]), ...ranked.slice(0, 120)]);
  mapNames.replaceChildren();
  for (const topic of order) {
    const letters = [...(topic.label ?? topic.top[0])];
    const shown = letters.length > 20 ? [...letters.slice(0, 19), "…"] : letters;
    const half = (NAME_SIZE * sum(shown.map((letter) => (letter > "\u2e7f" ? 1 : 0.58)))) / 2;
    const [cx, cy, r] = placeOf(topic);
    const x = Math.min(Math.max(cx, half + 4), SIDE - half - 4);
    const spots = [cy + r + 0.72 * NAME_SIZE, cy - r - 0.72 * NAME_SIZE].map((y) => [x - half, y - 13, x + half, y + 13]);
    const box = spots.find(isFree);
    if (!box) continue;
    boxes.push(box);
    mapNames.append(svg("text", { class: "name", x, y: box[1] + 13, "font-size": NAME_SIZE }, shown.join("")));
  }
}

function markOnMap(current) {
  bubbles.forEach((bubble, topic) => bubble.classList.toggle("current", topic === current.topic));
  const [x1, y1] = placeOf(current);
  const ends = current.nearest.map((other) => placeOf(topics[other]));
  links.replaceChildren(...ends.map(([x2, y2]) => svg("line", { x1, y1, x2, y2 })));
  nameTopics(current);
}

function usesOf(word) {
  const pairs = words.topics[word];
  return new Map(pairs.flatMap((topic, i) => (i % 2 ? [] : [[topic, pairs[i + 1] / 1000]])));
}

function sizeMap(word) {
  const uses = word == null ? null : usesOf(word);
  byId("map").classList.toggle("by-word", uses != null);
  bubbles.forEach((bubble, topic) => {
    const radius = uses ? 120 * Math.sqrt(uses.get(topic) ?? 0) : placeOf(topics[topic])[2];
    bubble.querySelector("circle").setAttribute("r", Math.max(radius, uses ? 0 : 5));
    bubble.classList.toggle("faint", uses != null && !uses.has(topic));
  });
  fill(
    "map-caption",
    uses
      ? ["Areas show how the uses of “", own(words.text[word], null), "” divide among the topics."]
      : `Close topics have words in common${ranked[0].share == null ? "" : ", and area shows share"}. Point at a word to see where it is used.`,
  );
}

fill("map", links, bubbles, mapNames);
