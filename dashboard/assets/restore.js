// Sends a downloaded tournament to the laptop, which then says what is in it before anything is restored.
export function restore(widget) {
  widget.on("change", "input[type=file]", async (input) => {
    const form = input.closest("form");
    const [bar, problem] = [form.querySelector("progress"), form.querySelector(".notice")];
    const body = new FormData(form);
    input.value = "";
    [bar.hidden, problem.hidden] = [false, true];
    const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
    bar.hidden = true;
    if (answer?.ok) return widget.act(input, { do: "inspect", ...(await answer.json()) });
    problem.textContent = answer ? await answer.text() : form.dataset.lost;
    problem.hidden = false;
  });
}
