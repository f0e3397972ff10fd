"use strict";
// Matches are drawn a few at a time, so that no key waits for them. Past a point, they wait for the reader.
const AT_ONCE = 25, UNASKED = 500;
const byId = id => document.getElementById(id);
const [box, results, chronicle, matches, more] = ["search", "results", "chronicle", "matches", "more"].map(byId);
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

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const linkTo = (target, text) => element("a", {className: "where", href: `#${target.id}`}, text);
const hasAny = (text, words) => words.some(word => fold(text).includes(word));

function entryMatch(entry, words) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  for (const details of copy.querySelectorAll("details")) details.open = true;
  let day = entry;
  while (day.id) day = day.previousElementSibling;
  const chapter = entry.closest("article").querySelector("h3 a").textContent;
  return [linkTo(entry, `${chapter} · ${day.textContent}`), marked(copy, words)];
}

function pageMatch(page, words) {
  const lines = page.querySelector(".page").textContent.split("\n").filter(line => hasAny(line, words));
  const title = element("b", {}, page.querySelector("h3").textContent);
  const excerpt = element("div", {className: "entry", dir: "auto"}, title, ...lines.slice(0, 3).map(line => `\n${around(line, words)}`));
  return [linkTo(page, "Page"), marked(excerpt, words)];
}

function around(line, words) {
  const all = line.split(" "), start = Math.max(all.findIndex(each => hasAny(each, words)) - 10, 0), end = start + 40;
  return `${start ? "…" : ""}${all.slice(start, end).join(" ")}${end < all.length ? "…" : ""}`;
}

let waiting = [], wanted = []; // the ids of the matches still to be drawn, and the words to mark in them
let drawing = 0, lastDrawn = 0;
let place = null; // where the reader was before the results
const isPage = target => target.parentNode.id === "pages";
const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

function drawMore(count = AT_ONCE) {
  for (const target of waiting.splice(0, count).map(byId)) {
    matches.append(element("div", {}, ...(isPage(target) ? pageMatch : entryMatch)(target, wanted)));
  }
  more.hidden = !waiting.length;
  clearTimeout(drawing);
  if (waiting.length && matches.childElementCount < UNASKED) drawing = setTimeout(drawMore, 30);
  nearEnd.disconnect(); // so that it tells again if the end is still near
  nearEnd.observe(more);
}
const nearEnd = new IntersectionObserver(seen => seen.at(-1).isIntersecting && drawMore(), {rootMargin: "600px"});

function show(title, found, words, top) {
  place ??= {top, focus: document.activeElement};
  [waiting, wanted] = [found, words];
  [results.hidden, chronicle.hidden] = [false, "until-found"]; // which keeps its layout, so that leaving is quick
  byId("found").textContent = title;
  matches.replaceChildren();
  drawMore();
  scrollTo(0, 0);
}

function showSearch({typed, top}) {
  const words = wordsOf(typed);
  const among = pairs => pairs.filter(([, text]) => words.every(word => text.includes(word))).map(([id]) => id);
  const pages = among(index().pages), entries = among(index().entries).map(id => `entry-${id}`);
  const andPages = pages.length ? ` and ${counted(pages.length, "page", "pages")}` : "";
  show(`${counted(entries.length, "entry", "entries")}${andPages} found`, [...pages, ...entries], words, top);
}

function showRolls({character, top}) {
  const card = byId(character), rolls = card.querySelector("[data-rolls]").dataset.rolls.split(" ");
  const title = `${card.querySelector("h3").textContent}: ${counted(rolls.length, "roll", "rolls")}`;
  show(title, rolls.map(id => `entry-${id}`), [], top);
}

// The results are one step in the browser's history, so that its Back leaves them, or returns to them from a match.
function ask(question) {
  question.top = place?.top ?? scrollY;
  if (history.state) history.replaceState(question, "");
  else history.pushState(question, "");
  answer(question);
}

function answer(question) {
  if (box.value !== (question?.typed ?? "")) box.value = question?.typed ?? "";
  if (question?.typed) showSearch(question);
  else if (question?.character) showRolls(question);
  else leave();
}

function leave() {
  if (!place) return;
  const {top, focus} = place, hadFocus = results.contains(document.activeElement);
  [place, waiting, lastDrawn] = [null, [], matches.childElementCount];
  [results.hidden, chronicle.hidden] = [true, false];
  matches.replaceChildren();
  if (hadFocus) focus.focus({preventScroll: true});
  scrollTo(0, top);
}

function endSearch() {
  if (history.state) history.replaceState({}, "");
  leave();
}

function search() {
  if (wordsOf(box.value).length) ask({typed: box.value});
  else endSearch();
}

function clear() {
  box.value = "";
  endSearch();
}

// Each entry's arithmetic is folded when it comes into sight. Folds cost a browser too much to be made for all.
function foldArithmetic(opened) {
  for (const sums of (opened ?? byId("now")).querySelectorAll(".entry > small")) {
    if (sums.closest("details") !== opened) continue;
    const entry = sums.parentNode, line = [...entry.childNodes].slice(0, -1);
    entry.append(element("details", {}, element("summary", {}, ...line), sums));
  }
}

// A link into something folded opens it, which not every browser does by itself.
function unfold(target) {
  let wasFolded = false;
  for (let outer = target?.closest("details"); outer; outer = outer.parentNode.closest("details")) {
    wasFolded ||= !outer.open;
    outer.open = true;
    foldArithmetic(outer);
  }
  return wasFolded;
}

function follow(target) {
  if (place) clear();
  unfold(target);
  target?.scrollIntoView();
}

const addressed = () => document.querySelector(":target");

box.addEventListener("input", search);
byId("close").addEventListener("click", clear);
more.addEventListener("click", () => {
  const last = matches.lastChild;
  drawMore();
  last.nextSibling.firstChild.focus();
});
addEventListener("keydown", event => {
  if (event.key === "Escape") clear();
  // This puts a phone's keyboard away.
  if (event.key === "Enter" && event.target === box && place && !event.isComposing) byId("found").focus();
  if (event.key === "/" && event.target !== box) {
    event.preventDefault();
    box.focus({preventScroll: true});
  }
});
addEventListener("click", event => {
  const link = event.target.closest('a[href^="#"]');
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    location.hash = link.hash; // first, so that the browser notes the place to come back to
    follow(addressed());
  }
  if (event.target.matches("[data-rolls]")) {
    ask({character: event.target.closest("article").id});
    byId("found").focus();
  }
});
chronicle.addEventListener("toggle", event => foldArithmetic(event.target), true);
chronicle.addEventListener("beforematch", clear);
addEventListener("hashchange", () => place || (unfold(addressed()) && addressed().scrollIntoView()));
addEventListener("popstate", event => {
  answer(event.state);
  if (place) drawMore(lastDrawn); // enough for the browser to scroll to where it was
});
addEventListener("beforeprint", () => drawMore(waiting.length));
foldArithmetic(null);
box.value = new URLSearchParams(location.search).get("q") ?? "";
search();
if (location.hash && !place) unfold(byId(decodeURIComponent(location.hash.slice(1))));
