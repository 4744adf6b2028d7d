// Every click does one thing, and does it to the page that was seen.
//
// The second click of a double click is dropped. A click while a change is under way, such as the cell that it has
// just left, waits for that change, and then counts only if its button is still there and nothing was refused.
import { underWay } from "./actions.js";
import { BUTTONS, PAGE_LINKS, running } from "./adapter.js";
import { retract, retractAll, tell, words } from "./messages.js";

const CHANGING = `[data-do], form[method=post] button, ${BUTTONS}, ${PAGE_LINKS}`;
const HELD = `${CHANGING}, .widget button`;
const POLL_MS = 15;
const START_MS = 1500; // chosen: how long a pressed button's script may take to start, if it is seen to start at all

let pressed = null; // Streamlit's button whose script has not ended
let edited = false; // since then, which makes pressing the same button again a new request
let held = null;
let pointerDown = false;

export async function until(condition) {
  while (!condition()) await new Promise((wake) => setTimeout(wake, POLL_MS));
}

// Nothing is redrawn between press and release, or the button could move from under the pointer.
export const pointerIsDown = () => pointerDown;

export function dropHeldClick() {
  held = null;
}

// The data attributes of an element and of all around it in its widget.
export function dataAround(element) {
  const data = {};
  for (let node = element; node && !node.matches(".widget"); node = node.parentElement) {
    for (const name in node.dataset) data[name] ??= node.dataset[name];
  }
  return data;
}

// A typed cell gives its sheet a new version, and a button still means the same. After another click it may not.
function meaning(button, afterTyping) {
  if (!button.closest(".widget")) return button.textContent;
  const { version, ...data } = dataAround(button);
  const changing = afterTyping || data.do === "go" ? [] : [version, button.closest("tr")?.textContent];
  const lines = "row" in data && button.closest("table")?.tBodies.length; // an emptied line moves those under it
  return JSON.stringify([data, data.do === "go" || button.textContent, changing, lines]);
}

async function hold(button) {
  const afterTyping = Boolean(underWay()) && !underWay().clicked;
  const [meant, widget] = [meaning(button, afterTyping), button.closest(".widget")];
  const click = (held = {});
  await until(() => !underWay() && !pressed && !running() && !pointerDown);
  await new Promise(requestAnimationFrame);
  if (held !== click) return;
  const candidates = [button, ...(widget?.querySelectorAll(HELD) ?? [])];
  const same = candidates.find((other) => other.isConnected && meaning(other, afterTyping) === meant);
  if (same) same.click();
  else tell(words.pageChanged, "bad");
}

async function press(button) {
  const start = performance.now();
  pressed = button;
  await until(() => running() || performance.now() > start + START_MS);
  await until(() => !running());
  pressed = null;
}

function onClick(event) {
  const button = event.target.closest(HELD);
  if (!button) return;
  const again = event.detail > 1 ? button.matches(CHANGING) : button === underWay()?.clicked || (button === pressed && !edited);
  if (again || underWay() || pressed) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!again) hold(button);
  } else if (button.matches(PAGE_LINKS)) retractAll();
  else if (button.matches(BUTTONS)) {
    edited = false;
    retract();
    press(button);
  }
}

export function watchClicks() {
  document.addEventListener("click", onClick, true);
  document.addEventListener("input", () => (edited = true), true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.matches(CHANGING) && event.preventDefault(), true);
  document.addEventListener("pointerdown", (event) => (pointerDown = event.button === 0 && !event.target.closest("select")), true);
  for (const type of ["pointerup", "pointercancel", "dragend", "blur"]) {
    addEventListener(type, () => setTimeout(() => (pointerDown = false)));
  }
}
