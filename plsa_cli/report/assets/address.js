// The address holds all that the reader has chosen, so that Back, a reload and a link come back to it.

const DEFAULTS = { q: "", weight: "0.6", by: "0" };
let state = addressed();

// `place` is a view, or `topic-3`. `q` is the search, `weight` the slider, and `by` the column of the trends.
function addressed() {
  const [, place, query] = /^#?([^?]*)\??(.*)/s.exec(location.hash);
  const given = new URLSearchParams(query);
  const choices = Object.entries(DEFAULTS).map(([name, value]) => [name, given.get(name) ?? value]);
  return { place: place || "overview", ...Object.fromEntries(choices) };
}

function addressOf(chosen) {
  const changed = Object.keys(DEFAULTS).filter((name) => chosen[name] !== DEFAULTS[name]);
  return `#${chosen.place}${changed.length ? "?" : ""}${new URLSearchParams(changed.map((name) => [name, chosen[name]]))}`;
}

// A move to another place is a step in the browser's history. Any other choice amends the present step.
function choose(changes, isStep = "place" in changes && changes.place !== state.place) {
  state = { ...state, ...changes };
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", addressOf(state));
  } catch {
    // A sandboxed preview may not change its address.
  }
  showState();
}

const placeOf = (topic) => `topic-${topic.topic}`;
const topicAt = (place) => topics[/^topic-(\d+)$/.exec(place)?.[1]];

const focusTarget = (place) => byId(topicAt(place) ? "topic-name" : `${place}-view`);
const leftBy = new Map(); // for each place, the link by which the reader last left it

// Moves the focus and the window too, since the link that was followed may have gone with the old view.
function visit(place) {
  leftBy.set(state.place, document.activeElement);
  choose({ place });
  const panel = focusTarget(place).closest(".card");
  const { top } = panel.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) (byId("found").hidden ? document.body : panel).scrollIntoView();
  if (!document.activeElement.closest("#views, #topics")) focusTarget(place).focus({ preventScroll: true });
}

// After Back or Forward. The browser restores the scrolling, but not the focus.
function followAddress() {
  const left = state.place;
  state = addressed();
  showState();
  if (state.place === left) return;
  const link = leftBy.get(state.place);
  (link?.offsetParent && !topicAt(state.place) ? link : focusTarget(state.place))?.focus({ preventScroll: true });
}

// The attributes of a link. With a modifier key it is left to the browser, to open in another tab.
const linkTo = (place) => ({
  href: `#${place}`,
  click(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(place);
  },
});
const topicLink = (topic, attributes, ...children) =>
  html("a", { style: hueOf(topic), "data-topic": topic.topic, ...linkTo(placeOf(topic)), ...attributes }, children);
