// The helpers' page: each photo gets a line that says how far it is, and whether to take it again.
import { outcome, send } from "./upload.js";

const form = document.querySelector("form");
const list = document.querySelector("ol");
let sending = Promise.resolve();

function add(file) {
  const line = document.querySelector("template").content.firstElementChild.cloneNode(true);
  line.querySelector("small").textContent = file.name;
  line.querySelector("button").onclick = () => {
    line.remove();
    add(file);
  };
  list.prepend(line);
  const tell = (kind, headline, text = "") => {
    line.className = `notice ${kind}`;
    line.querySelector("strong").textContent = headline;
    line.querySelector("p").textContent = text;
    if (kind === "bad") navigator.vibrate?.(400);
  };
  const bar = line.querySelector("progress");
  const sent = sending.then(() => send(form, file, (part) => (bar.value = part)));
  sending = sent;
  sent.then(async (answer) => {
    bar.hidden = true;
    line.querySelector("button").hidden = !answer.again;
    if (answer.refusal) return tell("bad", form.dataset.notSent, answer.refusal);
    tell("info", form.dataset.reading);
    const { state, text } = await outcome(form, answer.ticket);
    if (state === "retake") tell("bad", form.dataset.retake, text);
    else tell("good", answer.duplicate ? form.dataset.duplicate : form.dataset.good, text);
  });
}

for (const input of form.querySelectorAll("input[type=file]")) {
  input.onchange = () => {
    [...input.files].forEach(add);
    input.value = "";
  };
}
