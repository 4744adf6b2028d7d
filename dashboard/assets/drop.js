// The dashboard's drop zone. Each file is on disk before the next is sent, so leaving the page loses none.
import { send } from "./upload.js";

export function drop(widget) {
  let batch = Promise.resolve();

  async function sendAll(files, form) {
    const [bar, count, notes] = ["progress", ".count", "ul"].map((part) => form.querySelector(part));
    const note = (file, text, kind) => {
      const line = notes.appendChild(document.createElement("li"));
      line.className = `notice ${kind}`;
      line.textContent = `${file.name}: ${text}`;
    };
    notes.replaceChildren();
    bar.hidden = false;
    bar.max = files.length;
    let received = 0;
    for (const [index, file] of files.entries()) {
      const answer = await send(form, file, (part) => (bar.value = index + part));
      if (answer.refusal) note(file, answer.refusal, "bad");
      else received += 1;
      if (answer.duplicate) note(file, form.dataset.duplicate, "info");
      count.textContent = `${form.dataset.received} ${received} / ${files.length}`;
    }
    bar.hidden = true;
  }

  widget.on("change", "input[type=file]", (input) => {
    const [files, form] = [[...input.files], input.closest("form")];
    input.value = "";
    batch = batch.then(() => sendAll(files, form));
  });
}
