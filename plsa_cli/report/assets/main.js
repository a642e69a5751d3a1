// Show what the address says, and wire the parts together.

// Each view is built when it is first opened.
const views = [
  { id: "overview", title: "Overview", build: buildOverview },
  { id: "explorer", title: "Topics", build: buildExplorer },
  trends.length > 0 && { id: "trends", title: "Trends", build: buildTrendsView },
  topics.length > 1 && { id: "map", title: "Map", build: buildMapView },
  (data.fit.iterations.length > 0 || Object.keys(data.fit.settings).length > 0) && {
    id: "fit",
    title: "The fit",
    build: buildFitView,
  },
].filter(Boolean);
const [overviewView, explorerView] = views;
const builtViews = new Set();
const drawnFor = {}; // what each part was last drawn for

function viewLink(view) {
  const place = () => (view === explorerView ? placeOf(openedTopic ?? ranked[0]) : view.id);
  return html("a", { href: `#${place()}`, click: (event) => linkTo(place()).click(event) }, view.title);
}

function lostNotice(place) {
  const [, wanted] = /^topic-(.*)/s.exec(place) ?? [];
  const range = topics.length > 1 ? `Its topics are numbered 0 to ${topics.length - 1}.` : "It has only topic 0.";
  return wanted == null ? `This report has no part called “${place}”.` : `This report has no topic ${wanted}. ${range}`;
}

function showState() {
  const topic = topicAt(state.place);
  const wanted = topic ? explorerView : views.find((view) => view !== explorerView && view.id === state.place);
  const view = wanted ?? overviewView;
  const trend = trends[Number(state.by)] ?? trends[0];
  const isNew = (part, value) => {
    const before = drawnFor[part];
    drawnFor[part] = value;
    return before !== value;
  };

  fill("lost", !wanted && `${lostNotice(state.place)} Here is the overview.`).hidden = Boolean(wanted);
  views.forEach((other, i) => {
    byId(`${other.id}-view`).hidden = other !== view;
    byId("views").children[i].setAttribute("aria-current", other === view && "page");
  });
  if (!builtViews.has(view)) view.build();
  builtViews.add(view);
  document.title = sentence(topic ? nameOf(topic) : view !== overviewView && view.title, data.title);

  if (byId("search").value !== state.q) byId("search").value = state.q;
  byId("relevance").value = Number.isFinite(parseFloat(state.weight)) ? state.weight : DEFAULTS.weight;
  if (isNew("search", state.q)) showSearch(state.q);
  if (topic && isNew("topic", topic)) showTopic(topic);
  if (topic && isNew("words", `${topic.topic} ${state.weight}`)) showWords(topic);
  if (view.id === "map") largeMap.show({ current: openedTopic });
  if (view.id === "trends" && isNew("trend", trend)) showComparison(trend);
}

byId("search").addEventListener("input", (event) => choose({ q: event.target.value }));
byId("search").addEventListener("keydown", keyInSearch);
addEventListener("popstate", followAddress);
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === byId("search")) return;
  event.preventDefault();
  byId("search").focus();
  byId("search").select();
});

fill(
  "facts",
  sentence(
    data.documents && plural(data.documents, "document"),
    data.tokens && `${plural(Math.round(data.tokens), "word")} counted`,
    `a vocabulary of ${number(data.vocabulary)}`,
  ),
);
fill(
  "footer",
  `Made with plsa ${data.version}. `,
  html("span", { class: "screen" }, "Everything is in this one file, which uses no network."),
);
fill("views", views.map(viewLink));
document.querySelectorAll(".view").forEach((view) => (view.hidden = true));
document.querySelector("main").hidden = byId("controls").hidden = false;
showState();
