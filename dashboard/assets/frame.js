// What stands around every page: messages, clicks, the history, the connection and what the browser remembers.
import { abandon, changesNothing, receive, underWay } from "./actions.js";
import { onConnectionChange, oneHistoryEntryForEachStep, shutOut } from "./adapter.js";
import { dropHeldClick, until, watchClicks } from "./clicks.js";
import { retract, retractAll, tell, words } from "./messages.js";

const COOKIE_SECONDS = 365 * 24 * 3600;

watchClicks();
oneHistoryEntryForEachStep();
addEventListener("popstate", retractAll);

onConnectionChange(async (connected) => {
  dropHeldClick();
  if (abandon().some(({ action }) => !changesNothing(action))) tell(words.perhapsLost, "bad");
  if (connected) for (const root of document.querySelectorAll(".widget")) root.widget.redraw();
  else if (await shutOut()) location.reload();
});

let told;

export function frame({ data }) {
  Object.assign(words, data.words);
  document.documentElement.lang = data.language;
  for (const [name, value] of Object.entries(data.cookies)) {
    document.cookie = `${name}=${encodeURIComponent(value)}; max-age=${COOKIE_SECONDS}; path=/; samesite=lax`;
  }
  if (data.flash && data.flash.id !== told) {
    told = data.flash.id;
    retract();
    if (data.flash.text) tell(data.flash.text, data.flash.kind);
    if (data.flash.kind === "bad") dropHeldClick();
  }
  const { action, widget } = underWay() ?? {};
  if (action && action.id === data.receipt?.id) finish(widget, action, data.receipt);
}

// A widget is handed its receipt with its new contents, unless its action takes it off the page.
async function finish(widget, action, receipt) {
  if (receipt.done) widget.root.dispatchEvent(new CustomEvent("done", { detail: action }));
  await until(() => underWay()?.action !== action || !widget.root.isConnected);
  receive(receipt);
}
