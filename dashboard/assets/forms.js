// Small forms in a widget: Enter presses the form's main button, and a list of names can be searched and ticked.
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ł", "l");

export function forms(widget) {
  widget.on("keydown", ".small-form input", (input, event) => {
    if (event.key === "Enter") input.closest(".small-form").querySelector(".primary[data-do]")?.click();
  });
  widget.on("input", "input.find", (input) => {
    for (const row of widget.all(".findable tbody tr")) row.hidden = !plain(row.textContent).includes(plain(input.value.trim()));
  });
  widget.on("change", "input.tick-all", (all) => {
    for (const box of all.closest("table").querySelectorAll("tbody tr:not([hidden]) [type=checkbox]")) box.checked = all.checked;
  });
  // Ticks in a list of names outlast a change of the list, such as a member who is added.
  let ticked = new Set();
  widget.on("change", ".findable", () => (ticked = new Set(widget.all(".findable tbody :checked").map((box) => box.value))));
  widget.root.addEventListener("shown", () => {
    for (const box of widget.all(".findable tbody [type=checkbox]")) box.checked = ticked.has(box.value);
  });
}
