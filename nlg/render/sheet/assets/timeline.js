// The timeline: a lane for each kind of event, packed into as few rows as its labels allow.
"use strict";

const DAY = 86400000;
const ROW = 24;
const EDGE = 10;

function axisTicks(first, last, width) {
  const room = Math.max(2, Math.floor(width / 70));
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
  const wanted = Math.min(measure(name) + 14, 260);
  const [before, inside, after] = [left, shape === "bar" ? right - left : 0, width - right];
  const most = Math.max(before, inside, after);
  let side = inside >= wanted ? "inside" : after >= wanted ? "after" : before >= wanted ? "before" : null;
  side ??= most < 90 || most === inside ? "inside" : most === after ? "after" : "before";
  const label = Math.min(wanted, side === "after" ? after : before);
  const start = side === "before" ? left - label : left;
  const end = side === "after" ? right + label : right;
  return { event, name, side, left, right, start, end };
}

function markView({ event, name, side, left, right, start, end }, row, x, width) {
  const { shape, ticks, current, tentative } = event.mark;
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
  for (const [flag, on] of Object.entries({ current, tentative, untold: !event.told })) view.classList.toggle(flag, on);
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

function drawTimeline(chart, data, events, width) {
  if (!events.length) return chart.replaceChildren(element("p", "hint", "No dated events to draw."));
  let first = Math.max(Math.min(...events.map((event) => event.mark.from)), data.since ?? -Infinity);
  let last = Math.min(Math.max(...events.map((event) => event.mark.to)), data.until ?? Infinity);
  const margin = Math.max(0, 90 - (last - first)) / 2;
  [first, last] = [first - margin, last + margin];
  const x = (day) => EDGE + ((day - first) / (last - first)) * (width - 2 * EDGE);
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `12px ${getComputedStyle(chart).fontFamily}`;

  const axis = element("div", "axis");
  axis.setAttribute("aria-hidden", "true");
  for (const [day, words] of axisTicks(first, last, width)) {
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
    if (!marks.length) continue;
    const rows = [];
    const track = element("div", "track");
    for (const mark of marks) {
      let row = rows.findIndex((taken) => taken.every((each) => each.end + 4 < mark.start || mark.end + 4 < each.start));
      if (row < 0) row = rows.push([]) - 1;
      rows[row].push(mark);
      track.append(markView(mark, row, x, width));
    }
    track.firstChild.tabIndex = 0;
    track.style.height = `${rows.length * ROW}px`;
    const lane = element("div", `lane ${kind}`, element("h3", "", title), track);
    lane.setAttribute("role", "toolbar");
    lane.setAttribute("aria-label", title);
    chart.append(lane);
  }
}

// Each lane is one stop for the Tab key; the arrow keys move along it.
function moveAlongLane(press) {
  const mark = press.target;
  const next = {
    ArrowRight: mark.nextElementSibling,
    ArrowDown: mark.nextElementSibling,
    ArrowLeft: mark.previousElementSibling,
    ArrowUp: mark.previousElementSibling,
    Home: mark.parentNode.firstChild,
    End: mark.parentNode.lastChild,
  }[press.key];
  if (!next) return;
  press.preventDefault();
  mark.tabIndex = -1;
  next.tabIndex = 0;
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
  addEventListener("beforeprint", () => draw(660), { signal: listening.signal });
  addEventListener("afterprint", follow, { signal: listening.signal });
  follow();
  return () => {
    observer.disconnect();
    listening.abort();
  };
}
