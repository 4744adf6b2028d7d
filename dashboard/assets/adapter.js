// All that the scripts know of Streamlit's insides. tests/dashboard/test_adapter.py fails when Streamlit changes them.

const CONNECTION = "data-test-connection-state";
const SCRIPT = "data-test-script-state";
const app = () => document.querySelector('[data-testid="stApp"]');

// Streamlit's buttons that run the page's script, and its links between pages.
export const BUTTONS = ':is([data-testid="stButton"], [data-testid="stFormSubmitButton"]) button';
export const PAGE_LINKS = '[data-testid="stPageLink-NavLink"]';

// Without the attribute, buttons go on working rather than die in silence.
export const connected = () => (app()?.getAttribute(CONNECTION) ?? "CONNECTED") === "CONNECTED";
export const running = () => connected() && app()?.getAttribute(SCRIPT) === "running";

export function onConnectionChange(listener) {
  let was = connected();
  const observer = new MutationObserver(() => was !== connected() && listener((was = connected())));
  observer.observe(app() ?? document.body, { attributeFilter: [CONNECTION] });
}

// Whether the guard refuses this browser, as opposed to the laptop not answering.
export async function shutOut() {
  return (await fetch("/_stcore/health").catch(() => null))?.status === 403;
}

// Streamlit makes an entry in the history for a page, and another for each change of its query. Back would need a
// press for each, and the page would undo it. So only the first after a click or a key counts.
export function oneHistoryEntryForEachStep() {
  const push = history.pushState.bind(history);
  let stepped = false;
  for (const type of ["click", "keydown"]) addEventListener(type, () => (stepped = true), true);
  addEventListener("popstate", () => (stepped = false));
  history.pushState = (...entry) => {
    if (stepped) push(...entry);
    else history.replaceState(...entry);
    stepped = false;
  };
}
