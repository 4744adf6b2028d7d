// Keeps the hall's screen fresh, runs its clock, and turns the pages of whatever does not fit.
import { morph } from "./morph.js";

const REFRESH_MS = 4000;
const ANSWER_MS = 10_000; // a laptop that is asleep does not refuse: it says nothing
const TURN_MS = 8000;
const READING_MS = 120_000; // somebody who scrolls by hand is left alone for so long
const PAGE_SHARE = 0.8; // of the height: what one turn moves, so that the eye keeps its place

const main = document.querySelector("main");
const offline = document.querySelector(".offline");
let updated = Date.now();
let readUntil = matchMedia("(pointer: coarse)").matches ? Date.now() + READING_MS : 0;

async function refresh() {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout?.(ANSWER_MS) }).catch(() => null);
  const html = answer?.ok && !answer.redirected && (await answer.text().catch(() => ""));
  const fresh = html && new DOMParser().parseFromString(html, "text/html").querySelector("main");
  if (fresh) {
    morph(main, fresh.innerHTML);
    updated = Date.now();
  }
  const time = new Date(updated).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  Object.assign(offline, { hidden: Boolean(fresh), textContent: offline.dataset.text.replace("{}", time) });
  tick();
  setTimeout(refresh, REFRESH_MS);
}

// The laptop says how long is left, not when it ends, so a wrong clock on this device does not matter.
function tick() {
  const clock = main.querySelector(".clock");
  if (!clock) return;
  const passed = clock.dataset.running === "true" ? (Date.now() - updated) / 1000 : 0;
  const left = Math.max(0, Math.ceil(clock.dataset.seconds - passed));
  const time = clock.querySelector("time");
  time.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
  time.classList.toggle("over", !left);
}

function turn() {
  if (Date.now() < readUntil) return;
  for (const pane of main.querySelectorAll(".turning")) {
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
    pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + PAGE_SHARE * pane.clientHeight, behavior: "smooth" });
  }
}

const stayLit = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

for (const type of ["wheel", "touchmove"]) addEventListener(type, () => (readUntil = Date.now() + READING_MS), { passive: true });
document.addEventListener("visibilitychange", stayLit);
stayLit();
tick();
setInterval(tick, 250);
setInterval(turn, TURN_MS);
setTimeout(refresh, REFRESH_MS);
