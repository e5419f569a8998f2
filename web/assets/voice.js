// Speaking a turn, and hearing the reply. What was heard appears in the chat like any other message.

import { send, sequence, trouble } from "./chat.js";
import { announce } from "./page.js";

/** At this rate the longest answer is far below the server's limit. */
const BITS_PER_SECOND = 32_000;
const LONGEST_MS = 120_000;

const [speak, listen] = ["speak", "listen"].map((id) => document.getElementById(id));
const address = `${location.pathname}/speech`;
const player = new Audio();
let recorder;

function play() {
  player.src = `${address}?sequence=${sequence()}`;
  player.play().catch(({ name }) => name === "NotSupportedError" && trouble("That could not be read aloud, but it is written above."));
}

function showRecording(isRecording) {
  speak.textContent = isRecording ? "Stop and send" : "Speak";
  speak.classList.toggle("recording", isRecording);
  announce(isRecording ? "Recording" : "");
}

async function record() {
  player.pause();
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  const [pieces, began, answering] = [[], performance.now(), sequence()];
  recorder = new MediaRecorder(microphone, { audioBitsPerSecond: BITS_PER_SECOND });
  const limit = setTimeout(() => recorder.stop(), LONGEST_MS);
  recorder.ondataavailable = ({ data }) => pieces.push(data);
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  recorder.start();
  showRecording(true);

  await stopped;
  clearTimeout(limit);
  for (const track of microphone.getTracks()) track.stop();
  showRecording(false);
  const duration = Math.round(performance.now() - began);
  const isTaken = await send(`${address}?sequence=${answering}&duration=${duration}`, new Blob(pieces));
  if (isTaken && listen) play();
}

if (speak && navigator.mediaDevices && window.MediaRecorder) {
  let isBusy = false;
  speak.hidden = false;
  speak.addEventListener("click", async () => {
    if (recorder?.state === "recording") recorder.stop();
    if (isBusy || speak.form.ariaBusy === "true") return;
    isBusy = true;
    await record().catch(() => trouble("The microphone could not be used. Allow it for this page, or type your answer."));
    isBusy = false;
  });
}

if (listen) {
  listen.hidden = false;
  listen.addEventListener("click", () => (player.paused || player.error ? play() : player.pause()));
}
