// The dashboard's drop zone. It goes on sending when another page is opened.
import { pause, post } from "./upload.js";

const TRIES = 3; // the file is on this computer, so it is not lost if the laptop stays silent

async function send(form, file, onProgress) {
  if (file.size > Number(form.dataset.limit)) return { refusal: form.dataset.tooLarge };
  for (let failures = 0; failures < TRIES; ) {
    const answer = await post(form.dataset.url, file, onProgress);
    if (answer.status && !answer.retryAfter) return answer;
    await pause(answer.retryAfter || ++failures);
  }
  return { refusal: form.dataset.lost };
}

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
      if (answer.note) note(file, answer.note, "info");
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
