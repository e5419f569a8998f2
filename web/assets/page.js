// Fetches pages, and puts them in place of the one that is shown.

/** Long enough for a slow model, and short enough that a dead connection is noticed. */
const PATIENCE_MS = 20_000;

/** Gives the response with its page, and rejects if there is no connection. */
export async function load(address, options = {}) {
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** What a failure page says, or nothing for any other page of ours. */
export function failureOf({ response, page }) {
  if (!page.getElementById("main")) return `The server answered with an error (${response.status}). Try again in a moment.`;
  return page.querySelector("[data-failure]")?.textContent.trim();
}

export function announce(text) {
  document.getElementById("announcer").textContent = text;
}

/** Replaces the page's content, and keeps the keyboard's place in it. */
export function show(page) {
  const main = document.getElementById("main");
  const focused = main.contains(document.activeElement) && document.activeElement;
  main.replaceChildren(...page.getElementById("main").childNodes);
  if (focused) (document.getElementById(focused.id) ?? main).focus({ preventScroll: true });
  document.dispatchEvent(new Event("shown"));
}

/** Runs now, and whenever the content is replaced. */
export function whenShown(action) {
  action();
  document.addEventListener("shown", action);
}

/** For this tab alone, since school computers are shared. A browser may forbid even that. */
export const memory = {
  read(key) {
    try {
      return JSON.parse(sessionStorage.getItem(key));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      if (value) sessionStorage.setItem(key, JSON.stringify(value));
      else sessionStorage.removeItem(key);
    } catch {
      // What is typed still stays in its box.
    }
  },
};

/** A message at the end of a form, in place of any earlier one. */
export function remark(form, text, tone) {
  form.querySelector(":scope > .notice")?.remove();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text });
  notice.setAttribute("role", "alert");
  form.append(notice);
  notice.scrollIntoView({ block: "nearest" });
}
