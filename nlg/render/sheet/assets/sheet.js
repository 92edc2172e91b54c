// Links a sheet's text, timeline, plots and diagram to one another and to the sources.
"use strict";

// Puts the patient's identifiers at the top of every printed page. Each character is escaped, so none is CSS.
function printedHeader(banner) {
  const escaped = [...banner].map((each) => `\\${each.codePointAt(0).toString(16)} `).join("");
  const rules = new CSSStyleSheet();
  rules.replaceSync(`@page { @top-left { content: "${escaped}"; font: 9pt Arial, sans-serif; } }
    @page :first { @top-left { content: none; } }`);
  document.adoptedStyleSheets = [rules];
}

// Where the figures have a column of their own, it scrolls to what is selected, and the text stays put.
function bringIntoView(figures, trigger) {
  const mark = figures && !figures.contains(trigger) && figures.querySelector(".selected");
  if (!mark) return;
  const [wanted, column] = [mark.getBoundingClientRect(), figures.getBoundingClientRect()];
  if (wanted.top < column.top || wanted.bottom > column.bottom) figures.scrollTop += wanted.top - column.top - column.height / 2;
}

// `readDocument` fetches a source's whole text, where there is a server to ask. Returns a function that undoes this.
function activateSheet(sheet, readDocument) {
  const data = JSON.parse(sheet.querySelector("script.data").textContent);
  const events = new Map(data.events.map((event) => [event.id, event]));
  const idsOf = (node) => node.dataset.events.split(" ");
  let opened = null;

  function highlight(className, ids, from) {
    for (const node of sheet.querySelectorAll("[data-events]")) {
      // One sentence lights up the figures, and not every other sentence about the same cancer.
      const sibling = from?.matches(".sentence") && node.matches(".sentence") && node !== from;
      node.classList.toggle(className, !sibling && idsOf(node).some((id) => ids.includes(id)));
    }
  }

  function close() {
    if (!opened) return;
    const { trigger, panel } = opened;
    if (panel.contains(document.activeElement)) trigger.focus();
    trigger.setAttribute("aria-expanded", "false");
    panel.remove();
    opened = null;
    highlight("selected", []);
  }

  function open(trigger) {
    const again = opened?.trigger === trigger;
    const top = trigger.getBoundingClientRect().top;
    close();
    scrollBy(0, trigger.getBoundingClientRect().top - top); // what was clicked stays under the pointer
    if (again) return;

    const ids = idsOf(trigger);
    const claims = (data.conflicts[trigger.dataset.conflict] || []).filter((claim) => claim.places.length);
    const shown = claims.length ? claims : ids.map((id) => events.get(id)).filter(Boolean);
    const panel = sourcesPanel(shown, trigger.textContent, close, readDocument);
    // A figure's sources open under the sentence that tells most nearly of that event alone.
    const telling = trigger.closest(".figures")
      ? [...sheet.querySelectorAll(".section .sentence")].filter((node) => idsOf(node).includes(ids[0]))
      : [];
    const rank = (node) => idsOf(node).length + (node.closest(".heading") ? 100 : 0);
    const anchor = telling.sort((a, b) => rank(a) - rank(b))[0] || trigger;
    anchor.closest(".block").append(panel);
    trigger.setAttribute("aria-expanded", "true");
    opened = { trigger, panel, ids };
    highlight("selected", ids, trigger);
    for (const hidden of sheet.querySelectorAll(".mark.selected[hidden]")) hidden.closest(".lane").querySelector(".more")?.click();
    bringIntoView(sheet.querySelector(".figures"), trigger);
    panel.scrollIntoView({ block: "nearest" });
    anchor.scrollIntoView({ block: "nearest" });
    if (!trigger.matches(".sentence, .omitted *")) panel.querySelector(".findings").focus({ preventScroll: true });
  }

  sheet.addEventListener("click", ({ target }) => {
    const trigger = target.closest("[data-events]");
    const selectingText = trigger?.matches(".sentence") && !getSelection().isCollapsed && getSelection().containsNode(trigger, true);
    if (trigger && !selectingText) open(trigger);
  });
  sheet.addEventListener("keydown", (press) => {
    if (press.key === "Escape") close();
    if (press.target.matches(".sentence") && (press.key === "Enter" || press.key === " ")) {
      press.preventDefault();
      open(press.target);
    }
  });
  for (const type of ["pointerover", "focusin"]) {
    sheet.addEventListener(type, ({ target }) => {
      const trigger = target.closest("[data-events]");
      highlight("near", trigger ? idsOf(trigger) : [], trigger);
    });
  }
  sheet.addEventListener("pointerleave", () => highlight("near", []));

  printedHeader(sheet.dataset.banner);
  const timeline = sheet.querySelector(".timeline");
  const stopTimeline = timeline && startTimeline(timeline, data, () => opened && highlight("selected", opened.ids, opened.trigger));
  return () => {
    stopTimeline?.();
    document.adoptedStyleSheets = [];
  };
}
