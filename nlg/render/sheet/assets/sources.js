// The panel that shows an event's sources. Record text enters the page only as text nodes.
"use strict";

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function button(className, label, onClick) {
  const made = element("button", className, label);
  made.type = "button";
  if (onClick) made.addEventListener("click", onClick);
  return made;
}

function quotation(place) {
  return element("blockquote", "", place.before, element("mark", "", place.quote), place.after);
}

function placeView(place, readDocument) {
  const origin = element("p", "origin", element("b", "", place.title || place.pointer || "Source"));
  origin.append(" ", [place.title && place.pointer, place.source].filter(Boolean).join(", "));
  const view = element("div", "place", origin, place.quote && quotation(place));
  if (readDocument && place.start !== undefined) {
    const open = button("link", "Whole document", async () => {
      const parts = await readDocument(place);
      if (!parts) return;
      const whole = quotation(parts);
      whole.className = "whole";
      whole.tabIndex = 0;
      view.querySelector("blockquote").replaceWith(whole);
      whole.scrollTop = whole.querySelector("mark").offsetTop - whole.clientHeight / 2;
      whole.focus({ preventScroll: true });
      open.remove();
    });
    origin.append(" ", open);
  }
  return view;
}

const wordsOf = (...parts) => new Set(parts.join(" ").toLowerCase().match(/\p{L}{4,}|\d+/gu));

// An event may be mentioned in many letters. Those that share most of the sentence's details come first.
// A document dated before the event counts for less, since it may only have planned it.
function closestFirst({ places, mark }, weights) {
  const early = (place) => place.day && place.day < mark?.from;
  // The highlighted words count twice, so that a drug's name beats "C5D1" on the same line.
  const words = (place) => [...wordsOf(place.title, place.before, place.quote, place.after), ...wordsOf(place.quote)];
  const score = (place) => words(place).reduce((sum, word) => sum + (weights.get(word) || 0), early(place) ? -2 : 0);
  return places
    .map((place) => [score(place), place])
    .sort((a, b) => b[0] - a[0])
    .map(([, place]) => place);
}

function eventView(event, weights, shown, readDocument) {
  const head = element("p", "event", element("b", "", event.name), " ", element("span", "when", event.when));
  if (event.status) head.append(" ", element("span", "tag", event.status));
  const views = closestFirst(event, weights).map((place) => placeView(place, readDocument));
  const view = element("div", `finding ${event.kind || ""}`, head, ...views.slice(0, shown));
  const rest = views.slice(shown);
  const count = rest.length + event.more;
  if (count) {
    const summary = element("summary", "", `${count} more ${count === 1 ? "place" : "places"}`);
    const unlisted = event.more && element("p", "hint", `${event.more} of these are listed only in the export.`);
    view.append(element("details", "", summary, ...rest, unlisted));
  }
  return view;
}

function sourcesPanel(events, sentence, close, readDocument) {
  const names = wordsOf(...events.map((event) => event.name));
  const weights = new Map([...wordsOf(sentence)].map((word) => [word, names.has(word) ? 0.5 : /^\d{1,3}$/.test(word) ? 3 : 1]));
  const shown = events.length > 1 ? 1 : 3;
  const list = element("div", "findings", ...events.map((event) => eventView(event, weights, shown, readDocument)));
  list.tabIndex = 0;
  const head = element("div", "card-head", element("b", "", "Sources"), button("link", "Close", close));
  const panel = element("section", "sources", head, list);
  panel.setAttribute("aria-label", "Sources");
  return panel;
}
