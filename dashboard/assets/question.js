// One question, answered without the mouse: a button's key is its data-key, and digits overtype the cell in doubt.

const PLACE = "[name=round], [name=table]";
const after = (element) => (other) => element.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING;

export function question(widget) {
  const visible = (selector) => widget.all(selector).filter((element) => element.offsetParent);
  const leaving = new AbortController();

  function onKey(event) {
    if (!widget.root.isConnected) return leaving.abort();
    const { target } = event;
    const ours = widget.root.contains(target);
    if (!ours && (!widget.all(".listening").length || target.closest("input, textarea"))) return;
    const undo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (!undo && (event.ctrlKey || event.metaKey || event.altKey)) return;
    if (event.key === "Enter" && target.matches("button, a")) return;
    if (target.matches(PLACE) && event.key === "Enter") {
      event.preventDefault();
      return visible("input, select").find(after(target))?.focus();
    }
    if (/^\d$/.test(event.key) && target.matches(widget.sent ? PLACE : "input")) return;
    const button = visible(`[data-key="${CSS.escape(undo ? "u" : event.key.toLowerCase())}"]`)[0];
    if (button || (widget.sent && event.key.length === 1)) event.preventDefault();
    // A held key, or one pressed before the next question shows, must not answer what nobody has seen.
    if (button && !event.repeat && !widget.sent) button.click();
  }

  function focus() {
    const wanted = ["input.doubtful, input.wrong", "[name=cell]", `:is(${PLACE})[value=""]`, ".question"];
    wanted.flatMap(visible)[0]?.focus({ preventScroll: true });
  }

  document.addEventListener("keydown", onKey, { signal: leaving.signal });
  // The second click of a double click would land on the next question.
  const hasty = (event) => (widget.sent || event.detail > 1) && event.target.closest("[data-do]");
  widget.root.addEventListener("click", (event) => hasty(event) && event.stopImmediatePropagation(), true);

  widget.on("focusin", "input", (input) => input.select());
  widget.on("input", "input", (input) => input.classList.add("typed"));
  widget.on("change", PLACE, (field) => widget.act(field, { do: "propose" }));

  widget.on("click", ".misread", () => {
    widget.all(".question")[0].classList.toggle("correcting");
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

  let shown;
  widget.root.addEventListener("shown", () => {
    const card = widget.all(".question.listening")[0];
    if (card && card !== shown) focus();
    shown = card;
    widget.all("[data-do=look]")[0]?.click();
  });
}
