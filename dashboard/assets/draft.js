// A grid that is saved as a whole: a typed sheet, or a round's totals. The laptop checks it as it is typed, and the
// browser keeps it until it is saved. The template's outer element is a .group, whose data-draft names it.
import { fieldsOf } from "./widget.js";

const BOXES = "input[name=cell], input[name=player]:not([type=hidden])";
const STORES = [sessionStorage, localStorage]; // this tab's own draft first, and then that of a tab that was closed

export function draft(widget) {
  const form = () => widget.all("[data-draft]")[0];
  const lineOf = (element) => element?.closest?.("[data-row]");
  const boxesOf = (line) => [...line.querySelectorAll(BOXES)];
  const isBlank = (boxes) => boxes.every((box) => !box.value.trim());
  let name; // of the draft on the screen
  let outdated = false; // whether something was typed since the check that is under way
  let unfinished; // the line that the last check left out, since the cursor was in it

  function keep() {
    if (isBlank(widget.all(BOXES))) forget();
    else for (const store of STORES) store.setItem(name, JSON.stringify(fieldsOf(form())));
  }

  function forget() {
    for (const store of STORES) store.removeItem(name);
  }

  function check(cursor = document.activeElement) {
    outdated = Boolean(widget.sent);
    if (outdated) return;
    unfinished = lineOf(cursor);
    widget.act(form(), { do: "draft", cursor: unfinished?.dataset.row ?? "" });
  }

  widget.on("input", BOXES, (box) => {
    box.classList.add("typed");
    keep();
  });
  widget.on("change", "select[name], [type=checkbox][name]", () => {
    keep();
    check();
  });
  widget.on("focusin", BOXES, (box) => box.select());
  widget.on("focusout", BOXES, (box, { relatedTarget: next }) => {
    if (box.matches(".typed") || (lineOf(box) === unfinished && lineOf(next) !== unfinished)) check(next);
    box.classList.remove("typed");
  });

  widget.on("keydown", BOXES, (box, event) => {
    const [boxes, line, lines] = [widget.all(BOXES), lineOf(box), widget.all("[data-row]").filter((one) => boxesOf(one).length)];
    const column = boxesOf(line).indexOf(box);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const save = widget.all("[data-do=save]")[0];
    if (step) boxesOf(lines[lines.indexOf(line) + step] ?? line)[column]?.focus();
    else if (event.key === "Insert") line.querySelector("[data-do=insert]")?.click();
    else if (event.key !== "Enter") return;
    else if (event.ctrlKey || event.metaKey) {
      save.focus();
      save.click();
    } else if (line.matches(".optional") && box === boxesOf(line).at(-1) && isBlank(boxesOf(line))) {
      boxesOf(widget.all(".total[data-row]")[0] ?? lines.at(-1))[0].focus(); // an empty line ends the hands
    } else (boxes[boxes.indexOf(box) + 1] ?? save).focus();
    event.preventDefault();
  });

  widget.root.addEventListener("done", ({ detail: action }) => action.do === "save" && forget());

  widget.root.addEventListener("answered", ({ detail: { action, receipt } }) => {
    widget.root.inert = false;
    if (action.do === "save" && receipt.done) forget();
    else if (action.do === "redraw" || (action.do === "draft" && outdated)) check(); // a restarted laptop has no draft
  });

  widget.root.addEventListener("shown", ({ detail: action }) => {
    if (action?.do === "insert") widget.all(`[data-row="${action.row}"] input[name=cell]`)[0]?.focus();
    if (!form()) return;
    const isNew = name !== form().dataset.draft;
    name = form().dataset.draft;
    const kept = isNew && STORES.map((store) => store.getItem(name)).find(Boolean);
    if (kept) {
      widget.act(widget.root, { ...JSON.parse(kept), do: "draft" });
      widget.root.inert = Boolean(widget.sent);
    } else if (action && action.do !== "save") keep();
  });
}
