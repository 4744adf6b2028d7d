// Shows a template that Python rendered, and sends back what is done in it: one action at a time, in order.

const app = () => document.querySelector(".stApp");
const connected = () => app().dataset.testConnectionState === "CONNECTED";

class Widget {
  waiting = [];
  sent = null;

  constructor(parent, script) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "widget";
    this.root.widget = this;
    this.on("click", "[data-do]", (button) => this.act(button));
    this.ready = Promise.resolve(script && import(`./${script}.js`).then((module) => module[script](this)));
    setTimeout(() => this.refresh(), 1000);
    this.watch = new MutationObserver(() => this.giveUp());
    this.watch.observe(app(), { attributeFilter: ["data-test-connection-state"] });
  }

  // A part with a source keeps itself up to date, between actions. A slow laptop is asked less often.
  async refresh() {
    const [source, html, start] = [this.source, this.html, performance.now()];
    const answer = source && !document.hidden && (await fetch(source).catch(() => null));
    const fresh = answer?.ok && (await answer.text());
    const unchanged = source === this.source && html === this.html && !this.sent;
    if (fresh && fresh !== html && unchanged) this.show({ html: fresh });
    const pause = Math.max(1000, 10 * (performance.now() - start));
    setTimeout(() => this.root.isConnected && this.refresh(), Math.min(pause, 5000));
  }

  // With the connection goes what was under way. The screen goes back to what is known to be saved.
  giveUp() {
    if (!this.root.isConnected) return this.watch.disconnect();
    this.waiting = [];
    this.sent = null;
    this.show({ html: this.html });
    // A restarted server hears no action of this page until it has drawn it once, so we wait for that.
    if (connected()) this.trigger("action", (this.sent = { do: "look", id: Math.random() }));
  }

  on(type, selector, listener) {
    this.root.addEventListener(type, (event) => {
      const element = event.target.closest(selector);
      if (element) listener(element, event);
    });
  }

  all = (selector) => [...this.root.querySelectorAll(selector)];

  // The action carries the data attributes of the element and of all around it, and the fields of its group.
  act(element, extra = {}) {
    if (!connected()) return this.giveUp();
    const action = {};
    for (let node = element; node !== this.root; node = node.parentElement) {
      for (const name in node.dataset) action[name] ??= node.dataset[name];
    }
    const fields = [...(element.closest(".group")?.querySelectorAll("[name]:not([type=checkbox]), :checked[name]") ?? [])];
    for (const field of fields) action[field.name] = [];
    for (const field of fields) action[field.name].push(field.value);
    this.waiting.push({ ...action, ...extra, id: Math.random() });
    if (!this.sent) this.sendNext();
  }

  sendNext() {
    this.sent = this.waiting.shift() ?? null;
    this.root.ariaBusy = Boolean(this.sent);
    if (this.sent) this.trigger("action", this.sent);
  }

  show({ html, receipt, session = this.session }) {
    this.html = html;
    if (session !== this.session) [this.session, this.sent] = [session, null];
    if (this.sent && receipt?.id !== this.sent.id) return;
    const answered = this.sent;
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    const linesMoved = fresh.content.querySelectorAll(".group").length !== this.all(".group").length;
    if (answered && (!receipt.done || linesMoved)) this.waiting = [];
    // Cells typed ahead rest on our own last change, so they take its version. Nothing is redrawn under them.
    const version = fresh.content.querySelector("[data-version]")?.dataset.version;
    if (this.waiting.length) this.waiting[0].version = version;
    else morph(this.root, fresh.content);
    this.sendNext();
    if (!this.sent) this.root.dispatchEvent(new CustomEvent("shown", { detail: answered }));
  }
}

// Changes only what differs, so that focus, scrolling and pictures stay. An element with another id is a new one.
function morph(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, index) => {
    const there = old.childNodes[index];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName || there.id !== node.id) there.replaceWith(node);
    else if (!there.attributes) there.nodeValue = node.nodeValue;
    else if (!there.matches(".own")) morphElement(there, node);
  });
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
}

function morphElement(element, fresh) {
  const value = fresh.value;
  const focused = element === document.activeElement;
  const beingTyped = focused && element.matches("input.typed");
  for (const { name } of [...element.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  morph(element, fresh);
  if (beingTyped) element.classList.add("typed");
  else if (element.matches("input, select") && element.value !== value) {
    element.value = value;
    if (focused) element.select?.();
  }
}

export function mount({ parentElement, data, setTriggerValue }) {
  const widget = parentElement.querySelector(".widget")?.widget ?? new Widget(parentElement, data.script);
  widget.trigger = setTriggerValue;
  widget.source = data.source;
  widget.ready.then(() => widget.show(data));
}
