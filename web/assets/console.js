// What every page gets. None of it is needed: links and forms work without it.

import { announce, failureOf, load, memory, remark, show, whenShown } from "./page.js";

const LOCAL_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const SLOW_MS = 1_500;

if (document.getElementById("log")) import("./chat.js");
if (document.querySelector("#speak, #listen")) import("./voice.js");
if (document.getElementById("editor")) import("./editor.js");
if (document.querySelector("[data-waiting], [data-in-place]")) import("./live.js");

whenShown(() => {
  for (const time of document.querySelectorAll("time")) time.textContent = LOCAL_TIME.format(new Date(time.dateTime));
  const news = document.querySelector("[data-announce]");
  if (news) announce(news.textContent);
});

// A notice is for once, and not for every reload.
const here = new URL(location);
if (here.searchParams.has("done")) {
  here.searchParams.delete("done");
  history.replaceState(null, "", here);
}

for (const field of document.querySelectorAll("[data-remember]")) {
  field.value ||= memory.read(field.name) ?? "";
  field.addEventListener("input", () => memory.write(field.name, field.value));
}

const entered = (form) => [...form.elements].filter((field) => field.name && field.type !== "hidden");
const valueOf = (field) => (field.type === "checkbox" ? "checked" : "value");
const isTypedIn = (form) => [...form.querySelectorAll("textarea, [type=number]")].some((it) => it.value !== it.defaultValue);

// Saving one form loads the page again, and the others must not lose what is in them.
for (const form of document.querySelectorAll("[data-keep]")) {
  const key = `${form.getAttribute("action")} ${new URLSearchParams(location.search).get("part")}`;
  memory.read(key)?.forEach((value, index) => {
    const field = entered(form)[index];
    if (field) field[valueOf(field)] = value;
  });
  form.addEventListener("input", () => memory.write(key, entered(form).map((field) => field[valueOf(field)])));
  form.addEventListener("accepted", () => memory.write(key, null));
}

// A form that fails stays as it was typed, with the reason beside it.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  const first = document.getElementById(form.dataset.after);
  if (first && isTypedIn(first)) return remark(form, form.dataset.unsaved, "warn");
  form.ariaBusy = "true";
  const slow = setTimeout(() => remark(form, form.dataset.slow, ""), SLOW_MS);
  try {
    await post(form, new FormData(form, event.submitter));
  } catch {
    remark(form, "Meno could not be reached. What you typed is still here, so check your connection and try again.", "bad");
  }
  clearTimeout(slow);
  form.ariaBusy = null;
});

async function post(form, fields) {
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const loaded = await load(form.getAttribute("action"), { method: "POST", body, signal: null });
  if (loaded.response.redirected) {
    form.dispatchEvent(new Event("accepted", { bubbles: true }));
    location.assign(loaded.response.url + (form.dataset.anchor ? `#${form.dataset.anchor}` : ""));
  } else if (failureOf(loaded)) {
    remark(form, failureOf(loaded), "bad");
  } else {
    show(loaded.page);
    document.getElementById("result")?.focus();
  }
}

document.addEventListener("change", ({ target }) => {
  for (const box of target.form?.querySelectorAll(`[name="${target.dataset.ticks}"]`) ?? []) box.checked = target.checked;
});

// Pointing at a quote in the rubric underlines it in the transcript.
for (const kind of ["focusin", "mouseover"]) {
  document.addEventListener(kind, ({ target }) => {
    const quote = target.closest("[data-quote]")?.dataset.quote;
    if (!quote) return;
    for (const mark of document.querySelectorAll("mark")) {
      mark.classList.toggle("chosen", mark.dataset.quotes.split(" ").includes(quote));
    }
  });
}
