// A grid of numbers: Enter and the arrows move, a changed cell is checked at once, and the photo follows the cursor.
import { retract, words } from "./messages.js";

export function cells(widget) {
  const cell = "input[name=cell]";
  const cellsOf = (line) => [...line.querySelectorAll(cell)];

  function send(input) {
    const line = input.closest(".group");
    for (const typed of line.querySelectorAll(".typed")) typed.classList.remove("typed", "unsaved");
    const label = words.lineNotSaved.replace("{}", cellsOf(line).map(({ value }) => value.trim() || "–").join(" | "));
    widget.act(input, { do: "cells" }, { line: `line-${line.dataset.row}`, label });
  }

  function move(input, down, right) {
    const inputs = widget.all(cell);
    inputs[inputs.indexOf(input) + right + down * input.closest("tr").querySelectorAll(cell).length]?.focus();
  }

  keepUpWithTyping(widget);

  // A line with a typo stays as it was typed, to be mended.
  widget.root.addEventListener("answered", ({ detail: { action, receipt } }) => {
    const line = widget.all(`.group[data-row="${action.row}"]`).find((group) => cellsOf(group).length);
    const mended = cellsOf(line ?? widget.root).some(({ value }, column) => value !== action.cell?.[column]);
    if (action.do === "cells" && receipt.typo && !mended) for (const input of cellsOf(line)) input.classList.add("typed", "unsaved");
  });

  widget.on("input", "input", (input) => {
    input.classList.add("typed");
    input.classList.remove("unsaved");
  });
  widget.on("change", "[name=kind], [name=player]", send);
  widget.on("keydown", "[name=new]", (input, event) => event.key === "Enter" && widget.act(input, { do: "add" }));

  // An emptied line is dropped, so a number can only move to the next column if the line waits for it.
  const emptied = (line) => [...line.querySelectorAll(cell)].every((input) => !input.value.trim());

  widget.on("focusout", `${cell}.typed`, (input, { relatedTarget: next }) => {
    // Sending settles the whole line, so its other doubtful cells get their turn first.
    const line = input.closest("tr");
    if (input.matches(".unsaved")) return; // refused as it stands
    const unfinished = line.querySelector("input.doubtful:not(.typed)") || emptied(line);
    if (unfinished && line.contains(next) && next.matches(cell)) next.classList.add("typed");
    else send(input);
  });

  widget.on("keydown", cell, (input, event) => {
    if (event.key === "Enter") {
      if (input.matches(".typed, .doubtful") && !emptied(input.closest("tr"))) send(input);
      move(input, 0, 1);
    } else if (event.key === "Escape") {
      for (const typed of cellsOf(input.closest("tr"))) typed.classList.remove("typed", "unsaved");
      retract(`line-${input.closest(".group").dataset.row}`);
      widget.draw();
    } else if (event.key === "ArrowDown") move(input, 1, 0);
    else if (event.key === "ArrowUp") move(input, -1, 0);
    else return;
    event.preventDefault();
  });

  widget.on("focusin", cell, (input) => {
    input.select();
    for (const mark of widget.all("rect.here")) mark.classList.remove("here");
    const mark = widget.all(`rect[data-cell="${input.dataset.cell}"]`)[0];
    mark?.classList.add("here");
    if (mark) centre(mark);
  });

  widget.on("click", "[data-cell]:not(input)", (mark) => widget.all(`input[data-cell="${mark.dataset.cell}"]`)[0]?.focus());

  widget.on("change", ".zoom", () => widget.all("rect:is(.wrong, .doubtful), rect.here").slice(0, 1).forEach((mark) => centre(mark, true)));

  // A sheet opens at its first flagged cell.
  let opened;
  widget.root.addEventListener("shown", ({ detail: action }) => {
    if (action?.do === "insert") widget.all("[name=new]")[0]?.focus();
    if (opened === widget.root.firstElementChild) return;
    opened = widget.root.firstElementChild;
    for (const flagged of ["input.wrong, input.doubtful", "rect.wrong, rect.doubtful"]) {
      const first = widget.all(flagged)[0];
      if (first) requestAnimationFrame(() => centre(first, true));
    }
  });
}

// Cells typed ahead of the laptop's answers rest on our own last changes, so they take their version and line numbers.
function keepUpWithTyping(widget) {
  let saved = []; // since the grid was last drawn: the version before and after, and the row if it was dropped

  widget.root.addEventListener("answered", ({ detail: { action, receipt } }) => {
    if (action.do !== "cells" || !receipt.done) return;
    const fresh = new DOMParser().parseFromString(widget.html, "text/html");
    const lines = widget.all("input[name=cell]").length / action.cell.length - saved.filter(({ dropped }) => dropped >= 0).length;
    const gone = fresh.querySelectorAll("input[name=cell]").length / action.cell.length < lines;
    saved.push({ from: action.version, to: fresh.querySelector("[data-version]")?.dataset.version, dropped: gone ? Number(action.row) : -1 });
  });

  widget.onSend.push((action) => {
    for (const { from, to, dropped } of saved) {
      if (action.version !== from || Number(action.row) === dropped) continue;
      action.version = to;
      if (dropped >= 0 && Number(action.row) > dropped) action.row = String(action.row - 1);
    }
  });

  // The lines must not move under a cell that is being typed. Once they have moved, the cursor follows its line.
  let cursor;
  widget.keepAsIs = () => {
    cursor = widget.all("input[name=cell]:focus")[0]?.dataset.cell.split("-").map(Number);
    return saved.some(({ dropped }) => dropped >= 0) && widget.all("input[name=cell].typed").length > 0;
  };
  widget.root.addEventListener("shown", () => {
    const row = saved.reduce((at, { dropped }) => at - (dropped >= 0 && dropped < at), cursor?.[0]);
    if (cursor && row !== cursor[0]) widget.all(`input[data-cell="${row}-${cursor[1]}"]`)[0]?.focus();
    saved = [];
  });
}

function centre(element, always = false) {
  const pane = element.closest(".pane");
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const seen = Math.min(outer.bottom, innerHeight) - outer.top;
  if (always || inner.top < outer.top + 60 || inner.bottom > outer.top + seen - 60) {
    pane.scrollTop += inner.top - outer.top - Math.max(80, seen / 3);
  }
  if (inner.left < outer.left || inner.right > outer.right) pane.scrollLeft += inner.left - outer.left - outer.width / 2;
}
