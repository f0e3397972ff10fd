// Folding and unfolding. The three scripts are joined into one, with this first.
const byId = id => document.getElementById(id);
const addressed = () => document.querySelector(":target");

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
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

addEventListener("toggle", event => foldArithmetic(event.target), true);
addEventListener("hashchange", () => unfold(addressed()) && addressed().scrollIntoView());
addEventListener("DOMContentLoaded", () => unfold(byId(decodeURIComponent(location.hash.slice(1)))));
foldArithmetic(null);
