// The author's form: checks a file as it is chosen, goes to an error's line, and keeps the text across a reload.

import { memory, remark, whenShown } from "./page.js";

const KEPT = ["name", "format", "text", "base_url", "files_name", "seen"];
const key = `editor ${location.pathname}${location.search}`;
const form = () => document.getElementById("editor");
const keep = () => memory.write(key, Object.fromEntries(KEPT.map((name) => [name, form().elements[name].value])));

const draft = memory.read(key);
if (draft) {
  for (const name of KEPT) form().elements[name].value = draft[name];
  const restored = document.getElementById("restored");
  restored.hidden = false;
  restored.querySelector("button").addEventListener("click", () => {
    memory.write(key, null);
    location.assign(location.pathname + location.search);
  });
}
document.addEventListener("input", keep);
document.addEventListener("shown", keep);
document.addEventListener("accepted", () => memory.write(key, null));

whenShown(() => {
  const { file } = form().elements;
  file.addEventListener("change", () => {
    if (file.files[0]?.size > Number(file.dataset.mostBytes)) {
      file.value = "";
      remark(form(), file.dataset.tooLarge, "bad");
    } else if (file.files.length) {
      form().requestSubmit();
    }
  });
});

document.addEventListener("click", (event) => {
  const line = Number(event.target.dataset.line);
  if (!line) return;
  event.preventDefault();
  const source = document.getElementById("source");
  const lines = source.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  source.scrollTop = (line - 4) * parseFloat(getComputedStyle(source).lineHeight);
});
