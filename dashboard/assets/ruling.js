// The form for a ruling: Enter goes to the next box, and from the last one to the button, which takes another Enter.

export function ruling(widget) {
  widget.on("keydown", "input", (input, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const stops = widget.all("input:not([type=checkbox]), [data-do]");
    stops[stops.indexOf(input) + 1 || stops.length - 1].focus();
  });
}
