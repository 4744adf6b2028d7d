// Shows a template that Python rendered, and sends back what is done in it.
//
// Its root gets the events "answered", with the action and its receipt, and "shown" after it is drawn.
// In a run of the whole page, "done" comes before both: as soon as the action is known to have succeeded.
import { changesNothing, enqueue, receive, underWay, waitingOf } from "./actions.js";
import { connected, running } from "./adapter.js";
import { dataAround, dropHeldClick, pointerIsDown, until } from "./clicks.js";
import { retract, retractAll, tell, words } from "./messages.js";
import { morph } from "./morph.js";

const REFRESH_MS = { least: 1000, most: 5000 };
const IDLE_PER_BUSY = 10; // a slow laptop is asked less often

class Widget {
  onSend = []; // functions that may adjust an action as it leaves
  keepAsIs = () => false; // a script's way to put off drawing

  constructor(parent, script) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "widget";
    this.root.widget = this;
    this.on("click", "[data-do]", (button) => this.act(button, {}, { clicked: button }));
    this.ready = Promise.resolve(script && import(`./${script}.js`).then((module) => module[script](this)));
    setTimeout(() => this.refresh(), REFRESH_MS.least);
  }

  all = (selector) => [...this.root.querySelectorAll(selector)];

  on(type, selector, listener) {
    this.root.addEventListener(type, (event) => {
      const element = event.target.closest(selector);
      if (element) listener(element, event);
    });
  }

  // The first of this widget's actions that has no receipt yet.
  get sent() {
    return waitingOf(this)[0]?.action;
  }

  // The action carries the data attributes around the element, and the fields of its group.
  // `origin.line` names the line of a grid that it is about, and `origin.label` says it to the user.
  act(element, extra = {}, origin = {}) {
    const action = { ...dataAround(element), ...fieldsOf(element.closest(".group")), ...extra };
    if (action.do === "go") retractAll();
    else if (action.do !== "redraw") retract(origin.line);
    if (connected()) enqueue(this, action, origin);
    else if (!changesNothing(action)) tell(words.perhapsLost, "bad");
    this.root.ariaBusy = Boolean(this.sent);
  }

  // Also wakes a restarted server, which hears no action of this page until it has drawn it once.
  redraw() {
    this.act(this.root, { do: "redraw" });
  }

  async send(action) {
    for (const adjust of this.onSend) adjust(action);
    if (this.root.isConnected) this.trigger("action", action);
    await until(() => underWay()?.action !== action || (!this.root.isConnected && !running()));
    setTimeout(() => receive({ id: action.id, done: false }), REFRESH_MS.least); // if the widget went, unanswered
  }

  answered({ action, line, label }, receipt) {
    this.root.ariaBusy = Boolean(this.sent);
    if (!receipt.done && (receipt.refusal || !changesNothing(action))) dropHeldClick();
    if (receipt.refusal) tell(label ? `${label} ${receipt.refusal}` : receipt.refusal, "bad", line);
    this.last = action;
    this.root.dispatchEvent(new CustomEvent("answered", { detail: { action, receipt } }));
    this.draw();
  }

  show({ html, receipt, session = this.session }) {
    this.html = html;
    const restarted = this.session && session !== this.session;
    this.session = session;
    if (restarted && underWay()?.widget === this) receipt = { id: this.sent.id, done: false };
    if (receipt && receipt.id === this.sent?.id) receive(receipt);
    else this.draw();
  }

  async draw() {
    if (pointerIsDown()) await until(() => !pointerIsDown());
    if (this.sent || this.keepAsIs()) return;
    morph(this.root, this.html);
    const answered = this.last;
    this.last = null;
    this.root.dispatchEvent(new CustomEvent("shown", { detail: answered }));
  }

  // A part with a source keeps itself up to date, between actions.
  async refresh() {
    const [source, html, start] = [this.source, this.html, performance.now()];
    const answer = source && !document.hidden && (await fetch(source).catch(() => null));
    const fresh = answer?.ok && (await answer.text().catch(() => null));
    const unchanged = source === this.source && html === this.html && !this.sent;
    if (fresh && fresh !== html && unchanged) this.show({ html: fresh });
    const pause = Math.max(REFRESH_MS.least, IDLE_PER_BUSY * (performance.now() - start));
    setTimeout(() => this.root.isConnected && this.refresh(), Math.min(pause, REFRESH_MS.most));
  }
}

export function fieldsOf(group) {
  const fields = {};
  for (const field of group?.querySelectorAll("[name]:not([type=checkbox], [type=radio]), :checked[name]") ?? []) {
    (fields[field.name] ??= []).push(field.value);
  }
  return fields;
}

export function widget({ parentElement, data, setTriggerValue }) {
  const mounted = parentElement.querySelector(".widget")?.widget ?? new Widget(parentElement, data.script);
  mounted.trigger = setTriggerValue;
  mounted.source = data.source;
  mounted.ready.then(() => mounted.show(data));
}
