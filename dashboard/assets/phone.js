// The helpers' page. Each photo is kept until the laptop has it, and then shows its sheets' verdicts.
import * as outbox from "./outbox.js";
import { pause, post } from "./upload.js";

const POLL_SECONDS = 0.7;
const RETRY_SECONDS = 3;
const REFUSED_RETRY_SECONDS = 30; // the laptop said no, perhaps for a full disk, and the whole photo goes again
const ANSWER_MS = 10_000;
const SHOWN_ANSWERS = 30;
const SHOWN_MS = 24 * 3600 * 1000;

const form = document.querySelector("form");
const words = form.dataset;
const lines = new Map(); // by entry

function trouble(kind, shown) {
  document.querySelector(`[data-trouble=${kind}]`).hidden = !shown;
}

// An entry that the browser cannot store is still sent, as long as the page stays open.
const keep = (entry) => lines.has(entry) && outbox.keep(entry).catch(() => entry.bytes && trouble("no-storage", true));
const isPutOff = (entry) => Date.now() < entry.notBefore;
const fileOf = (entry) => new File([entry.bytes], entry.name, { type: entry.type });

function discard(entry) {
  lines.get(entry)?.remove();
  lines.delete(entry);
  outbox.discard(entry).catch(() => {});
}

function add(entry) {
  const line = document.querySelector("template").content.firstElementChild.cloneNode(true);
  const time = new Date(entry.taken).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  line.querySelector("figcaption").textContent = [time, entry.name, entry.tournament !== words.tournament && entry.title].filter(Boolean).join(" · ");
  line.querySelector("button").onclick = () => confirm(words.discard) && discard(entry);
  line.querySelector("a").onclick = ({ target }) => Object.assign(target, { href: URL.createObjectURL(fileOf(entry)), download: entry.name });
  document.querySelector("ol").prepend(line);
  lines.set(entry, line);
  draw(entry);
}

function draw(entry, { headline = entry.bytes ? words.waiting : words.reading, text = "", progress } = {}) {
  const part = (selector) => lines.get(entry).querySelector(selector);
  if (!lines.has(entry)) return;
  if (entry.thumbnail) Object.assign(part("img"), { src: entry.thumbnail, hidden: false });
  part(".answer").innerHTML = entry.answer ?? "";
  part(".state").hidden = "answer" in entry;
  part(".state .notice").className = `notice ${headline === words.notSent ? "bad" : "info"}`;
  part(".state strong").textContent = headline;
  part(".state p").textContent = text;
  Object.assign(part("progress"), { hidden: progress === undefined, value: progress ?? 0 });
  part(".tools").hidden = !entry.bytes || progress !== undefined;
}

// Gives the laptop's response, or null. With no ticket it only shows whether the laptop is there and lets us in.
async function ask(entry) {
  const { tournament, ticket = "" } = entry;
  const signal = AbortSignal.timeout?.(ANSWER_MS);
  const response = await fetch(`/outcome?${new URLSearchParams({ tournament, ticket })}`, { signal }).catch(() => null);
  trouble("offline", !response);
  const shutOut = response?.status === 403;
  if (tournament === words.tournament) trouble("shut-out", shutOut);
  else if (shutOut) {
    // It waits for its own tournament's code, and must not hold up this one's photos.
    entry.notBefore = Date.now() + 1000 * RETRY_SECONDS;
    draw(entry, { text: words.otherCode });
  }
  return shutOut ? null : response;
}

async function send(entry) {
  const sending = (progress) => draw(entry, { headline: words.sending, progress });
  sending(0);
  const answer = await post(`/upload?${new URLSearchParams({ tournament: entry.tournament })}`, fileOf(entry), sending);
  if (answer.ticket) {
    delete entry.bytes;
    entry.ticket = answer.ticket;
    await keep(entry);
  } else if (answer.status && answer.status !== 403) {
    entry.notBefore = Date.now() + 1000 * (answer.retryAfter || REFUSED_RETRY_SECONDS);
    if (!answer.retryAfter) return draw(entry, { headline: words.notSent, text: answer.refusal });
  } else entry.notBefore = Date.now() + 1000 * RETRY_SECONDS;
  draw(entry);
}

async function fetchAnswer(entry) {
  const response = await ask(entry);
  if (!response) return pause(RETRY_SECONDS);
  if (response.status === 404) entry.answer = Object.assign(document.createElement("p"), { textContent: words.unknown }).outerHTML;
  const outcome = response.ok && (await response.json().catch(() => null));
  if (outcome?.html) entry.answer = outcome.html;
  if (!("answer" in entry)) return;
  if (["retake", "discrepancy"].includes(outcome?.state) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(400);
  draw(entry);
  await keep(entry);
}

async function sendAll() {
  for (; ; await pause(POLL_SECONDS / 4)) {
    for (const entry of [...lines.keys()]) {
      if (!entry.bytes || isPutOff(entry) || !lines.has(entry)) continue;
      if (await ask(entry)) await send(entry);
      else if (!isPutOff(entry)) await pause(RETRY_SECONDS);
    }
  }
}

async function fetchAllAnswers() {
  for (; ; await pause(POLL_SECONDS)) {
    for (const entry of [...lines.keys()]) if (entry.ticket && !("answer" in entry)) await fetchAnswer(entry);
  }
}

async function take(files) {
  const taken = new Map();
  for (const file of files) {
    const { name, type } = file;
    const [now, title] = [Date.now(), document.querySelector("h1").textContent];
    const entry = { id: `${now}-${Math.random()}`, taken: now, name, type, title, tournament: words.tournament };
    const tooLarge = file.size > Number(words.limit);
    // A copy, since the camera's own file may be gone after a reload.
    entry.bytes = !tooLarge && (await file.arrayBuffer().catch(() => null));
    add(entry);
    if (entry.bytes) {
      taken.set(entry, file);
      await keep(entry);
    } else draw(entry, { headline: words.notSent, text: tooLarge ? words.tooLarge : "" });
  }
  for (const [entry, file] of taken) {
    entry.thumbnail = await outbox.thumbnail(file);
    if (entry.thumbnail && lines.has(entry)) Object.assign(lines.get(entry).querySelector("img"), { src: entry.thumbnail, hidden: false });
    await keep(entry);
  }
}

for (const input of form.querySelectorAll("input[type=file]")) {
  input.onchange = () => {
    take([...input.files]);
    input.value = "";
  };
  input.onchange(); // on a slow network, a photo may have been chosen before this script arrived
}

async function start() {
  const kept = await outbox.load().catch(() => []);
  const recent = (entry) => entry.tournament === words.tournament && Date.now() < entry.taken + SHOWN_MS;
  const shown = kept.filter((entry) => !entry.bytes && recent(entry)).slice(-SHOWN_ANSWERS);
  for (const entry of kept) {
    if (entry.bytes && !entry.thumbnail) entry.thumbnail = await outbox.thumbnail(fileOf(entry));
    if (entry.bytes || shown.includes(entry)) add(entry);
    else discard(entry);
  }
  sendAll();
  fetchAllAnswers();
}

start();
