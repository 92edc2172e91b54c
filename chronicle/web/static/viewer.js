// The viewer: sign in, find a patient, and show the sheet that the controls ask for.
"use strict";

const MOST_LISTED = 50;
const embedded = location.pathname.endsWith("/embed");
const byId = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];

let patient = null;
let view = "brief";
let loading = new AbortController();
let deactivate = () => {};
let typing = 0;

// Frames in one tab share session storage, so a one-patient token stays in its own frame's history entry.
const token = {
  get: () => (embedded ? history.state?.token : sessionStorage.getItem("token")) || "",
  set: (value) => (embedded ? history.replaceState({ token: value }, "") : sessionStorage.setItem("token", value)),
};

function show(...ids) {
  for (const id of ["sign-in", "search", "controls", "view"]) byId(id).hidden = !ids.includes(id);
}

function clearSheet() {
  deactivate();
  byId("view").replaceChildren();
}

// Nothing of one patient may remain, or arrive late, once another is asked for.
function leavePatient() {
  loading.abort();
  loading = new AbortController();
  clearTimeout(typing);
  clearSheet();
  patient = null;
  byId("banner").textContent = "Chronicle";
  for (const id of ["patients", "error", "status", "found"]) byId(id).replaceChildren();
  for (const id of ["report", "referral", "sign-in"]) byId(id).reset();
}

function signOut() {
  token.set("");
  leavePatient();
  byId("query").value = "";
  byId("account").hidden = true;
  show(...(embedded ? [] : ["sign-in"]));
}

async function call(path, body, signal = loading.signal) {
  const headers = { Authorization: `Bearer ${token.get()}`, ...(body && { "Content-Type": "application/json" }) };
  let response;
  try {
    response = await fetch(`api/${path}`, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal });
  } catch (error) {
    throw signal.aborted ? error : new Error("Chronicle cannot be reached.");
  }
  if (response.status === 401) {
    signOut();
    if (embedded && parent !== window) parent.postMessage("chronicle-expired", "*");
    throw new Error(embedded ? "This view has expired. Open it again from the patient's record." : "That token is wrong or has expired.");
  }
  if (!response.ok) {
    const { detail } = await response.json().catch(() => ({ detail: `the server answered ${response.status}` }));
    throw new Error(`${detail[0].toUpperCase()}${detail.slice(1)}.`);
  }
  return response;
}

// Wraps an action so that its failure is shown. One that a newer action has overtaken is no failure.
function reporting(action) {
  return async (...args) => {
    try {
      return await action(...args);
    } catch (error) {
      if (error.name !== "AbortError") byId("error").textContent = error.message;
    }
  };
}

function overtake() {
  clearTimeout(typing);
  loading.abort();
  loading = new AbortController();
  byId("error").textContent = byId("status").textContent = "";
}

function optionsOf(name) {
  const fields = name === "brief" ? [] : [...byId(name).elements];
  const given = fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value.trim()]);
  return Object.fromEntries(given.filter(([, value]) => value));
}

const patientPath = (route) => `patients/${encodeURIComponent(patient)}/${route}`;
const readDocument = reporting(async ({ source, start, end }) => (await call(patientPath("document"), { source, start, end })).json());

const showSheet = reporting(async (chosen = view) => {
  overtake();
  view = chosen;
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab.dataset.view === view);
    tab.tabIndex = tab.dataset.view === view ? 0 : -1;
  }
  for (const name of ["report", "referral"]) byId(name).hidden = name !== view;
  const panel = byId("view");
  panel.setAttribute("aria-labelledby", `tab-${view}`);
  panel.setAttribute("aria-busy", "true");
  if (!panel.firstChild) byId("status").textContent = "Reading the record…";
  const { signal } = loading;
  try {
    const sheet = await (await call(patientPath("sheet"), view === "brief" ? {} : { [view]: optionsOf(view) })).json();
    clearSheet();
    byId("banner").textContent = sheet.banner;
    panel.innerHTML = sheet.html; // escaped by the server, under a policy that runs no inline script
    deactivate = activateSheet(panel.querySelector(".sheet"), readDocument);
  } catch (error) {
    if (!signal.aborted) clearSheet(); // the old text would not be what the controls say
    throw error;
  } finally {
    if (!signal.aborted) {
      panel.setAttribute("aria-busy", "false");
      byId("status").textContent = "";
    }
  }
});

function born(iso) {
  if (!iso) return "Birth date not recorded";
  const style = { timeZone: "UTC", year: "numeric", month: iso[4] && "long", day: iso[7] && "numeric" };
  return `Born ${new Date(iso).toLocaleDateString("en-GB", style)}`;
}

const search = reporting(async () => {
  overtake();
  const query = new URLSearchParams({ q: byId("query").value, limit: MOST_LISTED + 1 });
  const found = await (await call(`patients?${query}`)).json();
  const rows = found.slice(0, MOST_LISTED).map((each) => {
    const row = button("", element("b", "", each.name || "Name not recorded"), () => {
      location.hash = new URLSearchParams({ patient: each.id });
    });
    row.append(element("span", "", born(each.birth_date), each.deceased && " (died)"), element("span", "", each.id));
    return element("li", "", row);
  });
  byId("patients").replaceChildren(...rows);
  const none = byId("query").value ? "No patient matches." : "There are no patients yet. Run chronicle ingest, or name files to serve.";
  const count = found.length > MOST_LISTED ? `The first ${MOST_LISTED} patients. Type to narrow the list.` : `${found.length} ${found.length > 1 ? "patients" : "patient"}`;
  byId("found").textContent = found.length ? count : none;
});

// The address's fragment says what to show. A token in it is taken out at once.
const route = reporting(async () => {
  const wanted = new URLSearchParams(location.hash.slice(1));
  if (wanted.has("token")) {
    token.set(wanted.get("token"));
    wanted.delete("token");
    history.replaceState(history.state, "", `${location.pathname}${wanted.size ? "#" : ""}${wanted}`);
  }
  leavePatient();
  show();
  if (!embedded && !token.get()) return show("sign-in");
  const session = await (await call("session")).json();
  // The server's own token opens everyone, and has no place in another site's page.
  if (embedded && !session.patient) throw new Error("An embedded view needs a token for one patient.");
  document.body.classList.toggle("bannerless", !session.banner || wanted.get("banner") === "false");
  byId("account").hidden = Boolean(session.patient);
  patient = session.patient || wanted.get("patient");
  byId("find").hidden = !patient;
  if (!patient) {
    show("search");
    byId("query").focus();
    return search();
  }
  for (const field of byId("report").elements) if (wanted.has(field.name)) field.value = wanted.get(field.name);
  show("controls", "view");
  if (!embedded) byId("banner").focus();
  await showSheet(tabs.some((tab) => tab.dataset.view === wanted.get("view")) ? wanted.get("view") : "brief");
});

async function copyReferral() {
  const response = await call(patientPath("referral"), { ...optionsOf("referral"), format: "text" });
  const text = await response.text();
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // An EHR's frame seldom grants the clipboard, but a copy that follows a click is always allowed.
    const fill = (copy) => (copy.clipboardData.setData("text/plain", text), copy.preventDefault());
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) throw new Error("The browser refused to copy. Open the referral, and select its text.");
  }
  byId("status").textContent = "Referral copied";
}

async function download(format) {
  const options = { ...optionsOf(view), format };
  const link = element("a");
  link.download = `${view}-${patient}.${format}`;
  const response = await (view === "referral" ? call(patientPath(view), options) : call(patientPath(`${view}?${new URLSearchParams(options)}`)));
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

function afterTyping(action) {
  clearTimeout(typing);
  typing = setTimeout(action, 200);
}

for (const [index, tab] of tabs.entries()) {
  tab.addEventListener("click", () => showSheet(tab.dataset.view));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[key];
    const next = step && tabs[(index + step) % tabs.length];
    if (next) (next.focus(), next.click());
  });
}
for (const form of document.forms) form.addEventListener("submit", (submit) => submit.preventDefault());
for (const name of ["report", "referral"]) {
  const halfTyped = (field) => ["since", "until"].includes(field.name) && !/^(\d{4}(-\d\d){0,2})?$/.test(field.value);
  byId(name).addEventListener("input", ({ target }) => {
    if (target.type !== "text") showSheet();
    else if (halfTyped(target)) clearTimeout(typing);
    else afterTyping(showSheet);
  });
  byId(name).addEventListener("change", ({ target }) => halfTyped(target) && showSheet());
}
for (const each of document.querySelectorAll("[data-format]")) each.addEventListener("click", reporting(() => download(each.dataset.format)));
byId("copy").addEventListener("click", reporting(copyReferral));
byId("query").addEventListener("input", () => afterTyping(search));
byId("query").addEventListener("keydown", async ({ key }) => {
  if (key !== "Enter") return;
  await search();
  const rows = byId("patients").querySelectorAll("button");
  if (rows.length === 1) rows[0].click();
  else rows[0]?.focus();
});
byId("find").addEventListener("click", () => (location.hash = ""));
byId("sign-out").addEventListener("click", signOut);
byId("sign-in").addEventListener("submit", ({ target }) => {
  token.set(target.elements.token.value.trim());
  route();
});
addEventListener("hashchange", route);
document.body.classList.toggle("embedded", embedded);
route();
