// The chat, without page loads. A turn's request id comes from its fields, so sending them again is always safe.

import { announce, failureOf, load, memory } from "./page.js";

const FIRST_RETRY_MS = 1_000;
const LAST_RETRY_MS = 10_000;

const byId = (id) => document.getElementById(id);
export const sequence = () => Number(byId("log").dataset.sequence);
const [form, box] = [byId("turn"), byId("text")];
const address = location.pathname;
const tabs = new BroadcastChannel(address);
let isSending = false;

export function trouble(text) {
  Object.assign(byId("trouble"), { textContent: text ?? "", hidden: !text });
}

/** Shows the start of the newest reply, or all of it if it fits. */
function scrollToNewest() {
  scrollTo(0, document.documentElement.scrollHeight);
  const newest = byId("newest");
  if (newest?.getBoundingClientRect().top < byId("progress").offsetHeight) newest.scrollIntoView();
}

/** Takes the conversation from a newer page, and leaves the box as it is. */
function update(page) {
  const hadFocus = byId("log").contains(document.activeElement) || byId("finish")?.contains(document.activeElement);
  const isOver = !page.getElementById("turn");
  for (const id of ["progress", "log"]) byId(id).replaceWith(page.getElementById(id));
  // What was typed and never sent stays on the screen, to be copied.
  if (isOver && !box.value) form.remove();
  if (isOver) for (const button of form.querySelectorAll("button")) button.hidden = box.readOnly = true;
  if (hadFocus || isOver) byId("newest").focus({ preventScroll: true });
  else announce(byId("newest").innerText);
  scrollToNewest();
}

function keepDraft(sentAt) {
  memory.write(address, box.value && { text: box.value, sentAt });
}

/** A draft that was on its way when the page was left may have arrived. */
function restoreDraft() {
  const { text, sentAt } = memory.read(address) ?? {};
  const lastSaid = [...document.querySelectorAll(".mine .typed")].at(-1)?.textContent;
  if (text && !(sentAt < sequence() && lastSaid === text)) box.value ||= text;
  keepDraft();
}

/** Sends until Meno answers, however long the connection is down. */
async function deliver(target, body) {
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
    const loaded = await load(target, { method: "POST", body }).catch(() => null);
    if (loaded && ![429, 502, 503, 504].includes(loaded.response.status)) return loaded;
    trouble("Meno cannot be reached just now. Your answer is kept, and will be sent as soon as it can be.");
    await new Promise((resolve) => {
      setTimeout(resolve, wait);
      addEventListener("online", resolve, { once: true });
    });
  }
}

function showThinking() {
  const dots = Object.assign(document.createElement("li"), { className: "theirs thinking", textContent: "•••", ariaHidden: "true" });
  byId("log").querySelector(".messages").append(dots);
  return dots;
}

function submit(event) {
  event.preventDefault();
  // The second click of a double click may land on the next question's button.
  if (isSending || event.submitter?.dataset.clicks > 1) return;
  send(address, new URLSearchParams(new FormData(form, event.submitter)), event.submitter?.name ? "" : box.value);
}

/** Takes a turn, and says whether it was taken. `typed` is what it uses up of the box. */
export async function send(target, body, typed = "") {
  isSending = true;
  form.ariaBusy = "true";
  byId("finish").hidePopover();
  keepDraft(typed ? sequence() : undefined);
  const dots = showThinking();

  const loaded = await deliver(target, body);
  dots.remove();
  if (loaded.response.redirected && box.value.startsWith(typed)) box.value = box.value.slice(typed.length);
  keepDraft();
  trouble(failureOf(loaded) ?? loaded.page.getElementById("trouble").textContent.trim());
  if (!failureOf(loaded)) update(loaded.page);
  tabs.postMessage(sequence());
  isSending = false;
  form.ariaBusy = null;
  return loaded.response.redirected;
}

/** Catches up with what was done in another tab, or on another device. */
async function catchUp() {
  const loaded = isSending || document.hidden ? null : await load(address).catch(() => null);
  if (!isSending && loaded?.page.getElementById("log")?.dataset.sequence > sequence()) update(loaded.page);
}

if ("newest" in byId("log").dataset) scrollToNewest();
if (form) {
  restoreDraft();
  form.addEventListener("submit", submit);
  byId("finish").addEventListener("beforetoggle", () => (byId("unsent").hidden = !box.value.trim()));
  box.addEventListener("input", () => keepDraft());
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (box.value.trim() && !box.readOnly) form.requestSubmit();
  });
  document.addEventListener("click", ({ target, detail }) => target.closest("button")?.setAttribute("data-clicks", detail), true);
  document.addEventListener("visibilitychange", catchUp);
  tabs.onmessage = catchUp;
}
