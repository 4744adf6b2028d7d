// One question, answered without the mouse: a button's key is its data-key, and digits overtype the cell in doubt.

const PLACE = "[name=round], [name=table]";
const after = (element) => (other) => element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;
const PAUSE_MS = 1500; // chosen: long enough to notice that the card under one's fingers is another

export function question(widget) {
  const visible = (selector, within = widget.root) => [...within.querySelectorAll(selector)].filter((element) => element.offsetParent);
  const card = () => widget.all(".question")[0];
  const leaving = new AbortController();
  let deafUntil = 0; // to digits, which may be meant for a box that a refusal has taken away

  function onKey(event) {
    if (!widget.root.isConnected) return leaving.abort();
    const { target, key } = event;
    const ours = widget.root.contains(target);
    if (!ours && (!widget.all(".listening").length || target.closest("input, textarea, [role=dialog]"))) return;
    const undo = (event.ctrlKey || event.metaKey) && key === "z";
    if (!undo && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (key === "Enter" && target.matches("button, a")) return;
    if (target.matches(PLACE) && key === "Enter") {
      event.preventDefault();
      return visible("input, select").find(after(target))?.focus();
    }
    // Whatever is typed into a box is text: a slip of the finger must never become an answer.
    if (target.matches("select") && !undo && /^\p{L}$/u.test(key)) return; // the first letters of a name in a list
    const digit = /^\d$/.test(key);
    const begun = widget.root.matches(".typing") || target.matches(`.typed:not(${PLACE})`);
    const writing = key.length === 1 && !undo && target.matches("input") && (digit || begun);
    if (writing && (!widget.sent || target.matches(PLACE))) return;
    if (digit && performance.now() < deafUntil) return void (deafUntil = performance.now() + PAUSE_MS);
    const keyed = undo ? "[data-do=undo]" : `[data-key="${CSS.escape(key.toLowerCase())}"]`;
    const button = visible(keyed, (ours && target.closest(".group")) || widget.root)[0] ?? visible(keyed)[0];
    if (button || (widget.sent && key.length === 1)) event.preventDefault();
    // A held key, or one pressed before the next question shows, must not answer what nobody has seen.
    if (button && !event.repeat && !widget.sent) button.click();
  }

  function focus() {
    const wanted = ["input.doubtful, input.wrong", "[name=cell], [name=points]", `:is(${PLACE})[value=""]`, ".question"];
    wanted.flatMap((selector) => visible(selector))[0]?.focus({ preventScroll: true });
  }

  // It is kept on the widget and not on the card, which is drawn anew after a refusal.
  function setTyping(typing) {
    widget.root.classList.toggle("typing", typing);
    if (typing) return;
    for (const input of widget.all("input.typed")) input.classList.remove("typed", "unsaved");
  }

  document.addEventListener("keydown", onKey, { signal: leaving.signal });
  widget.on("focusin", "input", (input) => input.select());
  widget.on("input", "input", (input) => input.classList.add("typed"));
  widget.on("change", PLACE, (field) => widget.act(field, { do: "propose" }));

  widget.on("click", ".start-typing, .stop-typing", (button) => {
    setTyping(button.matches(".start-typing"));
    if (button.matches(".stop-typing")) widget.draw();
    focus();
  });

  // A name goes to the first column that has none, and the last name needs no key.
  widget.on("click", "[data-pick]", (button) => {
    const open = () => widget.all("select.pick").filter((select) => !select.value);
    const left = () => widget.all("[data-pick]").filter((name) => !widget.all("select.pick").some(has(name)));
    const has = (name) => (select) => select.value === name.dataset.pick;
    if (!open().length) for (const select of widget.all("select.pick")) select.value = "";
    if (left().includes(button)) open()[0].value = button.dataset.pick;
    if (open().length === 1 && left().length === 1) open()[0].value = left()[0].dataset.pick;
    widget.all(".question")[0].focus({ preventScroll: true });
  });

  let refusedNumbers = false;
  widget.root.addEventListener("answered", ({ detail: { action, receipt } }) => {
    refusedNumbers = !receipt.done && ["cells", "penalty"].includes(action.do);
    if (refusedNumbers) for (const input of widget.all("input.typed")) input.classList.add("unsaved");
    else if (receipt.done && action.do !== "redraw" && action.do !== "propose") setTyping(false);
  });

  let shown = {};
  widget.root.addEventListener("shown", () => {
    const { id, dataset } = card() ?? {};
    if (dataset?.about !== shown.about) {
      setTyping(false);
      if (refusedNumbers) deafUntil = performance.now() + PAUSE_MS;
    }
    if (id !== shown.id && (card()?.matches(".listening") || widget.root.matches(".typing"))) focus();
    else if (refusedNumbers && document.activeElement.matches("input")) document.activeElement.select();
    else if (refusedNumbers) focus();
    refusedNumbers = false;
    shown = { id, about: dataset?.about };
    widget.all("[data-do=redraw]")[0]?.click();
  });
}
