// A grid of numbers: Enter and the arrows move, a changed cell is checked at once, and the photo follows the cursor.

export function cells(widget) {
  const cell = "input[name=cell]";

  function send(input) {
    for (const typed of input.closest("tr").querySelectorAll(".typed")) typed.classList.remove("typed");
    widget.act(input, { do: "cells" });
  }

  function move(input, down, right) {
    const inputs = widget.all(cell);
    inputs[inputs.indexOf(input) + right + down * input.closest("tr").querySelectorAll(cell).length]?.focus();
  }

  widget.on("input", "input", (input) => input.classList.add("typed"));
  widget.on("change", "[name=kind], [name=player]", send);
  widget.on("keydown", "[name=new]", (input, event) => event.key === "Enter" && widget.act(input, { do: "add" }));

  // An emptied line is dropped, so a number can only move to the next column if the line waits for it.
  const emptied = (line) => [...line.querySelectorAll(cell)].every((input) => !input.value.trim());

  widget.on("focusout", `${cell}.typed`, (input, { relatedTarget: next }) => {
    // Sending settles the whole line, so its other doubtful cells get their turn first.
    const line = input.closest("tr");
    const unfinished = line.querySelector("input.doubtful:not(.typed)") || emptied(line);
    if (unfinished && line.contains(next) && next.matches(cell)) next.classList.add("typed");
    else send(input);
  });

  widget.on("keydown", cell, (input, event) => {
    if (event.key === "Enter") {
      if (input.matches(".typed, .doubtful") && !emptied(input.closest("tr"))) send(input);
      move(input, 0, 1);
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

function centre(element, always = false) {
  const pane = element.closest(".pane");
  const [inner, outer] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const seen = Math.min(outer.bottom, innerHeight) - outer.top;
  if (always || inner.top < outer.top + 60 || inner.bottom > outer.top + seen - 60) {
    pane.scrollTop += inner.top - outer.top - Math.max(80, seen / 3);
  }
  if (inner.left < outer.left || inner.right > outer.right) pane.scrollLeft += inner.left - outer.left - outer.width / 2;
}
