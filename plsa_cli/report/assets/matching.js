// Find a query's words among the model's, however they are spelt, and the topics that use them.

const MAX_SUGGESTIONS = 16;
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff]/;
// Accents, Hebrew points, and the Arabic vowel marks, hamza and kashida. The voicing marks of kana are kept.
const MARKS =
  /[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u00ad\u200c-\u200f]/g;
const VARIANTS = {
  "’": "'",
  ß: "ss",
  ς: "σ",
  ı: "i",
  ø: "o",
  ł: "l",
  đ: "d",
  œ: "oe",
  ٱ: "ا",
  ى: "ي",
  ی: "ي",
  ة: "ه",
  ک: "ك",
};
const VARIANT = new RegExp(`[${Object.keys(VARIANTS).join("")}]`, "g");

const searchKey = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(MARKS, "")
    .replace(VARIANT, (letter) => VARIANTS[letter])
    .normalize("NFC")
    .trim();

// Made at the first search. Words are in order of frequency, and a key leads to the commonest that has it.
let wordIndex;
function indexedWords() {
  if (!wordIndex) {
    const keys = words.text.map(searchKey);
    wordIndex = { keys, byKey: new Map(keys.map((key, word) => [key, word]).reverse()) };
  }
  return wordIndex;
}

function exactWord(text) {
  const asTyped = words.text.indexOf(text.toLowerCase());
  return asTyped >= 0 ? asTyped : indexedWords().byKey.get(searchKey(text));
}

// Words that are spelt as `text` is, start with it, are what it is a form of, or hold it.
function similarWords(text) {
  const { keys } = indexedWords();
  const key = searchKey(text);
  const bare = key.replace(/^[وفبك]?ال/, ""); // without the Arabic article
  const tests = [
    (other) => other === key || other === bare || other === `ال${bare}`,
    (other) => other.startsWith(key),
    (other) => other.length >= Math.max(key.length > 4 ? 4 : 3, key.length - 3) && key.startsWith(other),
    (other) => other.includes(key),
  ];
  const all = [...keys.keys()];
  return [...new Set(tests.flatMap((test) => all.filter((word) => test(keys[word])).slice(0, MAX_SUGGESTIONS)))].slice(
    0,
    MAX_SUGGESTIONS,
  );
}

// Cuts text without spaces into the longest words that the model has. What lies between them is kept as it is.
function segmented(text) {
  const { byKey } = indexedWords();
  const pieces = [""];
  for (let rest = searchKey(text); rest;) {
    let length = Math.min(rest.length, 20);
    while (length && !byKey.has(rest.slice(0, length))) length--;
    if (length) pieces.push(rest.slice(0, length), "");
    else pieces[pieces.length - 1] += rest[0];
    rest = rest.slice(length || 1);
  }
  return pieces.filter(Boolean);
}

// A { text, word, isExact } for each word of the query. `word` is undefined if the model has nothing like it.
function queryTerms(query) {
  const isKnown = (text) => exactWord(text) != null;
  const spaced = isKnown(query) ? [query] : query.split(/[\s,;"“”、。،?!]+/).filter(searchKey);
  const cut = (text) =>
    isKnown(text) ? [text] : UNSPACED.test(text) ? segmented(text) : text.split("-").filter(searchKey);
  const pieces = spaced.flatMap(cut);
  return pieces.map((text, i) => {
    // Among several words, a short unknown one is a stop word and not the start of another.
    const mayGuess = pieces.length === 1 || text.length > (i === pieces.length - 1 ? 2 : 4);
    return { text, word: exactWord(text) ?? (mayGuess ? similarWords(text)[0] : undefined), isExact: isKnown(text) };
  });
}

function usesOf(word) {
  const pairs = words.topics[word];
  return {
    text: words.text[word],
    parts: new Map(pairs.flatMap((topic, i) => (i % 2 ? [] : [[topic, pairs[i + 1] / 1000]]))),
  };
}

// For several words, a topic's part is the chance that it is the one that supplied them all.
function jointUses(wanted) {
  const each = wanted.map(usesOf);
  if (each.length === 1) return each[0];
  // A topic that is not listed under a word has little of it, and mostly none.
  const part = (uses, topic) => Math.max(uses.parts.get(topic) ?? 0, 0.0005);
  const score = (topic) =>
    each.reduce((product, uses) => product * part(uses, topic), 1) /
    Math.max(words.chances[topic].weight, 1e-4) ** (each.length - 1);
  const listed = [...new Set(each.flatMap((uses) => [...uses.parts.keys()]))].sort((a, b) => score(b) - score(a));
  const total = sum(listed.map(score));
  return {
    text: each.map((uses) => uses.text).join(" + "),
    parts: new Map(listed.map((topic) => [topic, score(topic) / total])),
    each,
  };
}
