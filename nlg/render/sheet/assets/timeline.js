// The timeline: a lane for each kind of event, packed into as few rows as its labels allow.
"use strict";

const DAY = 86400000;
const ROW = 24;
const EDGE = 10;
const EARLIER = 52;
const MOST_ROWS = 7; // in a lane, until it is opened

function axisTicks(first, last, width) {
  const room = Math.max(2, Math.floor(width / 60));
  const start = new Date(first * DAY);
  const months = (last - first) / 30.44;
  const step = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200].find((each) => months / each <= room) || 12000;
  const ticks = [];
  let month = Math.ceil((start.getUTCFullYear() * 12 + start.getUTCMonth() + 1) / step) * step;
  for (; ; month += step) {
    const when = new Date(0);
    when.setUTCFullYear(0, month, 1);
    if (when / DAY > last) return ticks;
    const style = { timeZone: "UTC", year: "numeric", month: step < 12 ? "short" : undefined };
    ticks.push([when / DAY, when.toLocaleDateString("en-GB", style)]);
  }
}

function percent(pixels, width) {
  return `${(100 * pixels) / width}%`;
}

// The label goes inside a long bar, else after the mark, else before it.
function placeMark(event, x, width, measure) {
  const { from, to, shape } = event.mark;
  const name = event.name;
  const left = Math.max(0, x(from) - 5);
  const right = Math.min(width, Math.max(x(to) + 5, left + 10));
  const wanted = Math.min(measure(name) + 14, 320);
  const [before, inside, after] = [left, shape === "bar" ? right - left : 0, width - right];
  const most = Math.max(before, inside, after);
  let side = inside >= wanted ? "inside" : after >= wanted ? "after" : before >= wanted ? "before" : null;
  side ??= most < 90 || most === inside ? "inside" : most === after ? "after" : "before";
  const label = Math.min(wanted, side === "after" ? after : before);
  const start = side === "before" ? left - label : left;
  const end = side === "after" ? right + label : right;
  return { event, name, side, left, right, start, end };
}

function markView({ event, name, side, left, right, start, end, row }, x, width) {
  const { shape, ticks, current, fading, tentative } = event.mark;
  const figure = element("span", "figure");
  figure.style.width = percent(right - left, end - start);
  for (const day of shape === "point" ? [] : ticks) {
    if (x(day) < left || x(day) > right) continue;
    const tick = element("span", "tick");
    tick.style.left = percent(x(day) - left, right - left);
    figure.append(tick);
  }
  const view = button(`mark ${shape} ${side}`, figure);
  view.append(element("span", "name", name));
  for (const [flag, on] of Object.entries({ current, fading, tentative, untold: !event.told })) view.classList.toggle(flag, on);
  view.dataset.events = event.id;
  view.tabIndex = -1;
  view.title = [name, event.status, event.when, current && "current"].filter(Boolean).join(", ");
  view.setAttribute("aria-label", view.title);
  view.setAttribute("aria-expanded", "false");
  view.style.left = percent(start, width);
  view.style.width = percent(end - start, width);
  view.style.top = `${row * ROW}px`;
  return view;
}

// The most important events get the first rows. Each row is a list of marks that do not touch.
function packed(marks) {
  const rows = [];
  for (const mark of marks.toSorted((a, b) => a.event.mark.rank - b.event.mark.rank)) {
    const fits = (row) => row.every((each) => each.end + 4 < mark.start || mark.end + 4 < each.start);
    mark.row = rows.findIndex(fits);
    if (mark.row < 0) mark.row = rows.push([]) - 1;
    rows[mark.row].push(mark);
  }
  return rows.length;
}

function laneView(kind, title, marks, x, width) {
  const rows = packed(marks);
  const track = element("div", "track", ...marks.map((mark) => markView(mark, x, width)));
  track.setAttribute("role", "toolbar");
  track.setAttribute("aria-label", title);
  const showRows = (count) => {
    marks.forEach((mark, index) => (track.children[index].hidden = mark.row >= count));
    track.style.height = `${count * ROW}px`;
  };
  const shown = rows > MOST_ROWS + 1 ? MOST_ROWS : rows;
  showRows(shown);
  const first = track.querySelector(":scope > :not([hidden])");
  first.tabIndex = 0;
  const lane = element("div", `lane ${kind}`, element("h3", "", title), track);
  if (shown < rows) {
    const more = button("link more", `${marks.filter((mark) => mark.row >= shown).length} more`, () => {
      showRows(rows);
      if (document.activeElement === more) first.focus({ preventScroll: true });
      more.remove();
    });
    lane.append(more);
  }
  return lane;
}

// A few events long before the rest share a narrow strip, so that they do not squeeze the story into a corner.
function scale(data, events, width) {
  const starts = events.map((event) => event.mark.from).sort((a, b) => a - b);
  const earliest = Math.max(starts[0], data.since ?? -Infinity);
  const latest = Math.min(Math.max(...events.map((event) => event.mark.to)), data.until ?? Infinity);
  const major = events.filter((event) => event.mark.rank === 0).map((event) => event.mark.from);
  const knee = Math.min(starts[Math.floor(starts.length / 6)], ...major) - 120;
  const squeezed = knee - earliest > Math.max(730, (latest - earliest) * 0.4);
  const margin = Math.max(0, 90 - (latest - earliest)) / 2;
  let [first, last] = [squeezed ? knee : earliest - margin, latest + margin];
  const newYear = new Date(first * DAY).setUTCMonth(0, 1) / DAY;
  if (first - newYear < (last - first) / 6) first = newYear - 1; // so that the first year has its label
  const left = squeezed ? EARLIER : EDGE;
  const x = (day) =>
    squeezed && day < first
      ? EDGE + ((day - earliest) / (first - earliest)) * (left - EDGE)
      : left + ((day - first) / (last - first)) * (width - EDGE - left);
  return { x, first, last, left };
}

function drawTimeline(chart, data, events, width) {
  if (!events.length) return chart.replaceChildren(element("p", "hint", "No dated events to draw."));
  const { x, first, last, left } = scale(data, events, width);
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `12px ${getComputedStyle(chart).fontFamily}`;

  const axis = element("div", "axis");
  axis.setAttribute("aria-hidden", "true");
  if (left === EARLIER) {
    axis.append(element("span", "earlier", "Earlier"));
    axis.firstChild.style.width = percent(left, width);
  }
  for (const [day, words] of axisTicks(first, last, width - left)) {
    const line = element("span", "", x(day) + pen.measureText(words).width + 6 < width && words);
    line.style.left = percent(x(day), width);
    axis.append(line);
  }
  chart.replaceChildren(axis);

  for (const [kind, title] of Object.entries(data.lanes)) {
    const marks = events
      .filter((event) => event.kind === kind)
      .sort((a, b) => a.mark.from - b.mark.from)
      .map((event) => placeMark(event, x, width, (text) => pen.measureText(text).width));
    if (marks.length) chart.append(laneView(kind, title, marks, x, width));
  }
}

// Each lane is one stop for the Tab key; the arrow keys move along it.
function moveAlongLane(press) {
  const mark = press.target;
  const marks = [...mark.parentNode.querySelectorAll(":scope > .mark:not([hidden])")];
  const at = marks.indexOf(mark);
  const steps = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: marks.length - 1 };
  const next = at >= 0 && marks[steps[press.key]];
  if (!next) return;
  press.preventDefault();
  for (const each of marks) each.tabIndex = each === next ? 0 : -1;
  next.focus();
}

// Returns a function that stops the timeline from following its container's width.
function startTimeline(card, data, afterDrawing) {
  const chart = card.querySelector(".chart");
  const all = data.events.filter(({ mark }) => mark && mark.to >= (data.since ?? -Infinity) && mark.from <= (data.until ?? Infinity));
  const told = all.filter((event) => event.told);
  const toggle = card.querySelector(".everything");
  const everything = toggle.querySelector("input");
  toggle.hidden = told.length === all.length;
  toggle.querySelector("span").textContent = `Add ${all.length - told.length} not in the text`;
  everything.checked = !told.length;

  const undated = data.events.filter((event) => event.told && event.when === "undated").length;
  card.querySelector(".legend").textContent = [
    all.some((event) => event.mark.current && event.mark.shape === "bar") && "A pointed bar is current.",
    all.some((event) => event.mark.fading && event.mark.shape === "bar") && "A fading bar has no recorded end.",
    all.some((event) => event.mark.tentative) && "A hollow mark was prescribed or requested, with no record of delivery.",
    undated && `${undated} undated ${undated === 1 ? "event is" : "events are"} not drawn.`,
  ]
    .filter(Boolean)
    .join(" ");

  let drawnAt = 0;
  const draw = (width) => {
    drawnAt = width;
    drawTimeline(chart, data, everything.checked ? all : told, width);
    afterDrawing();
  };
  const follow = () => chart.clientWidth && chart.clientWidth !== drawnAt && draw(chart.clientWidth);
  const observer = new ResizeObserver(() => requestAnimationFrame(follow));
  const listening = new AbortController();
  observer.observe(chart);
  everything.addEventListener("change", () => draw(chart.clientWidth));
  chart.addEventListener("keydown", moveAlongLane);
  addEventListener("beforeprint", () => (draw(660), chart.querySelectorAll(".more").forEach((more) => more.click())), { signal: listening.signal });
  addEventListener("afterprint", follow, { signal: listening.signal });
  follow();
  return () => {
    observer.disconnect();
    listening.abort();
  };
}
