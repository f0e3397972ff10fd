// Comparing words as the app does, and marking them.
let readIndex = null;
const index = () => readIndex ??= JSON.parse(byId("index").textContent); // at the first search

// This must agree with `fold` in rules/words.py.
const foldedLetters = new Map();
function foldLetter(letter) {
  if (!foldedLetters.has(letter)) {
    const capital = letter.toLowerCase().toUpperCase();
    const parts = [...(/\p{Script=Cherokee}/u.test(letter) ? capital : capital.toLowerCase()).normalize("NFKD")];
    foldedLetters.set(letter, parts.filter(part => !isAccent(part)).map(part => index().plain[part] ?? part).join(""));
  }
  return foldedLetters.get(letter);
}
// Normalising moves every other accent in front of U+0345, and leaves a vowel sign where it is.
const isAccent = letter => letter === "\u0345" || ("\u0345" + letter).normalize("NFD")[0] !== "\u0345";
function fold(text) {
  return text.toLowerCase().replace(/[^\0-\x7f]/gu, foldLetter);
}
const wordsOf = typed => fold(typed.replace(/[\u200b\u202a-\u202e\u2066-\u2069\ufeff]/g, "")).split(/\s+/).filter(Boolean);

function markText(node, words) {
  const starts = []; // for each place in the folded text, the place in the real one
  let folded = "", place = 0;
  for (const letter of node.data) {
    folded += foldLetter(letter);
    while (starts.length < folded.length) starts.push(place);
    place += letter.length;
  }
  const isFound = [];
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      let end = at + word.length;
      while (starts[end] === starts[end - 1]) end++; // the rest of a letter such as æ
      for (let each = starts[at]; each < (starts[end] ?? place); each++) isFound[each] = true;
    }
  }
  const pieces = [];
  for (let start = 0, end = 1; isFound.length && end <= place; end++) {
    if (end < place && isFound[end] === isFound[start]) continue;
    const text = node.data.slice(start, end);
    pieces.push(isFound[start] ? element("mark", {}, text) : text);
    start = end;
  }
  if (pieces.length) node.replaceWith(...pieces);
}

function marked(copy, words) {
  if (!words.length) return copy;
  const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT), texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) if (!text.parentNode.matches(".tag")) markText(text, words);
  return copy;
}
