// The map of topics. Areas show shares or, while a word is pointed at or searched for, that word's uses.

const LEAST_CELL = 30; // pixels that hold a topic's number
const NAMED_CELL = 68; // and its name
const SEAT = 10; // the radius of the ring that a number keeps when its circle is smaller
const ZOOM_STEP = 1.4;

// A name on two lines, broken between words. A list of words just ends early, and a label shows that it is cut.
function nameLines(topic, room, size) {
  const pieces = nameOf(topic).split(" ");
  const takeLine = () => {
    let count = pieces.length;
    while (count > 1 && textWidth(pieces.slice(0, count).join(" "), size) > room) count--;
    return pieces.splice(0, count).join(" ").replace(/[,،]$/, "");
  };
  return [takeLine(), topic.label ? pieces.join(" ") : takeLine()]
    .filter(Boolean)
    .map((line) => shortened(line, room, size));
}

// `uses` is { text, parts }, where `parts` maps topics' numbers to their parts of the uses of `text`.
function mapDrawing(width, { current, uses, tallest = 150 }) {
  const cellWidth = width / (mapColumns + 0.5);
  const hasNames = cellWidth >= NAMED_CELL;
  const cellHeight = Math.min(hasNames ? Math.max(0.7 * cellWidth, 68) : cellWidth, tallest);
  const size = cellWidth > 130 ? 14 : 12;
  const nameRoom = hasNames ? 2 * size + 6 : 0;
  const centre = ({ cell: [x, y] }) => [(x + 0.5 + (y % 2) / 2) * cellWidth, (y + 0.5) * cellHeight - nameRoom / 2 + 6];
  const amounts = topics.map((topic) => (uses ? (uses.parts.get(topic.topic) ?? 0) : (topic.share ?? 1)));
  const largest = Math.max(...amounts, 1e-9);

  const bubble = (topic) => {
    const [cx, cy] = centre(topic);
    const r = ((cellHeight - nameRoom) / 2 - 2) * Math.sqrt(amounts[topic.topic] / largest);
    const text = (className, y, content) =>
      svg("text", { class: className, x: cx, y, "font-size": size, "text-anchor": "middle" }, content);
    const kind = topic === current && r > SEAT ? "current" : uses && amounts[topic.topic] < 0.005 ? "unused" : null;
    return svg(
      "a",
      { class: kind, style: hueOf(topic), "data-topic": topic.topic, tabindex: -1, ...linkTo(placeOf(topic)) },
      svg("title", {}, sentence(nameOf(topic), (uses || hasShares) && percent(amounts[topic.topic]))),
      svg("rect", {
        class: topic === current ? "cell open" : "cell",
        x: cx - cellWidth / 2,
        y: cy + (nameRoom - cellHeight) / 2,
        width: cellWidth,
        height: cellHeight,
        rx: 8,
      }),
      r < SEAT && svg("circle", { class: "seat", cx, cy, r: SEAT }),
      svg("circle", { class: r < SEAT ? "bubble tiny" : "bubble", cx, cy, r }),
      text("number", cy + 0.35 * size, topic.topic),
      hasNames &&
        nameLines(topic, cellWidth - 8, size).map((line, i) =>
          text(i && !topic.label ? "name axis" : "name", cy + Math.max(r, SEAT) + (i + 1) * (size + 1), line),
        ),
    );
  };
  const link = (other) => svg("path", { class: "neighbours", d: `M${centre(current)}L${centre(topics[other])}` });
  return drawing(width, mapRows * cellHeight + 12, current?.nearest.map(link), topics.map(bubble));
}

const mapCaption = (uses) =>
  uses
    ? `Areas show how the uses of “${uses.text}” divide among the topics.`
    : `Topics that lie close have words in common${hasShares ? ", and a coloured area shows share of the text" : ""}.`;

// Gives the map's elements, and `show`, which changes its open topic or its word. `zoom` sets the cells' width.
function topicMap({ leastCell, tallest, paperWidth }) {
  let shown = {};
  let wantedCell = leastCell;
  const frame = html("div", { class: "map screen" });
  const paper = html("div", { class: "map paper" });
  const caption = html("p", { class: "map-caption quiet" });
  const mapWidth = () => Math.floor(Math.max(frame.clientWidth, wantedCell * (mapColumns + 0.5)));
  const draw = () => {
    caption.textContent = mapCaption(shown.uses);
    if (frame.clientWidth)
      refill(frame, mapDrawing(mapWidth(), { ...shown, tallest: (tallest * mapWidth()) / frame.clientWidth }));
  };
  addEventListener("beforeprint", () => refill(paper, mapDrawing(paperWidth, { ...shown, tallest })));
  const describe = () => ({
    title: "Map of the topics",
    about: [mapCaption(shown.uses)],
    draw: (width) => mapDrawing(Math.max(width, 100 * mapColumns), { uses: shown.uses }),
    rows: () =>
      topics.map((topic) => ({ ...topicCells(topic), column: topic.cell[0], row: topic.cell[1], share: topic.share })),
  });
  return {
    heading: chartHeading("Map of the topics", describe),
    body: [caption, onWidth(frame, draw), paper],
    show(changes) {
      shown = { ...shown, ...changes };
      draw();
    },
    zoom(factor) {
      const middle = (frame.scrollLeft + frame.clientWidth / 2) / mapWidth();
      wantedCell = clamp((factor * mapWidth()) / (mapColumns + 0.5), LEAST_CELL, 400);
      draw();
      frame.scrollLeft = middle * mapWidth() - frame.clientWidth / 2;
    },
  };
}

const smallMap = topicMap({ leastCell: 24, tallest: 100, paperWidth: Math.max(340, LEAST_CELL * mapColumns) });
const largeMap = topicMap({
  leastCell: 90,
  tallest: 150,
  paperWidth: Math.max(700, (NAMED_CELL + 14) * (mapColumns + 0.5)),
});

function buildMapView() {
  const zoomButton = (text, factor) => html("button", { click: () => largeMap.zoom(factor) }, text);
  let pinned = null;
  const pin = (word) => {
    pinned = pinned === word ? null : word;
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", words.salient[i] === pinned));
    largeMap.show({ uses: pinned == null ? searchedUses : usesOf(pinned) });
  };
  const buttons = words.salient.map((word) =>
    html("button", { "aria-pressed": false, click: () => pin(word) }, own(words.text[word])),
  );
  fill(
    "map-view",
    largeMap.heading,
    html(
      "div",
      { class: "chips zoom screen" },
      zoomButton("+ Enlarge", ZOOM_STEP),
      zoomButton("− Shrink", 1 / ZOOM_STEP),
    ),
    largeMap.body,
    html(
      "div",
      { class: "screen" },
      html("h3", {}, "Words that tell the topics apart"),
      note("Choose one to see its uses on the map."),
      html("div", { id: "salient", class: "chips" }, buttons),
    ),
  );
}
