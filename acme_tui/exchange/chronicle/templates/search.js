// The search, a character's rolls, and the way back from either.
// Matches are drawn a few at a time, so that no key waits for them. Past a point, they wait for the reader.
const AT_ONCE = 25, UNASKED = 500;
const [box, results, chronicle, matches, more] = ["search", "results", "chronicle", "matches", "more"].map(byId);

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
  if (history.state?.top === question.top) history.replaceState(question, "");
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
  if (history.state) history.replaceState({top: history.state.top}, "");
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

function follow(target) {
  if (place) clear();
  unfold(target);
  target?.scrollIntoView();
}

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
chronicle.addEventListener("beforematch", clear);
addEventListener("popstate", event => {
  answer(event.state);
  if (place) drawMore(lastDrawn); // enough for the browser to scroll to where it was
});
addEventListener("beforeprint", () => drawMore(waiting.length));
box.value = new URLSearchParams(location.search).get("q") ?? "";
search();
