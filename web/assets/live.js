// Keeps a page up to date: one that waits for the server, or a replay.

import { failureOf, load, show, whenShown } from "./page.js";

const POLL_MS = 1_000;

let watch, poll, latest;

async function refresh() {
  clearTimeout(poll);
  const request = (latest = load(location.href).catch(() => null));
  const loaded = await request;
  if (request !== latest) return;
  if (loaded && !failureOf(loaded)) show(loaded.page);
  else if (loaded && loaded.response.status < 429) location.reload();
  else poll = setTimeout(refresh, 3 * POLL_MS);
}

whenShown(() => {
  if (document.querySelector("[data-waiting]")) poll = setTimeout(refresh, POLL_MS);

  watch?.close();
  const address = document.querySelector("[data-live]")?.dataset.live;
  if (address) {
    watch = new EventSource(address);
    watch.onmessage = refresh;
    // The browser tries again by itself, unless it was answered with an error.
    watch.onerror = ({ target }) => {
      if (target.readyState === EventSource.CLOSED) poll = setTimeout(refresh, 3 * POLL_MS);
    };
  }

  const turn = document.querySelector(".turns [aria-current]");
  turn?.closest(".turns").scrollTo({ top: turn.offsetTop - innerHeight / 3 });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  refresh().then(() => document.getElementById("step")?.scrollIntoView({ block: "nearest" }));
});
