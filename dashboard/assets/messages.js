// What the page says of the last changes. Good news fades. A refusal stays until the next change is asked for, but
// one about a line of a grid stays until that line is sent again. Leaving the page, or "Close", ends any.

export const words = {}; // filled by frame.js

const stack = document.body.appendChild(Object.assign(document.createElement("div"), { className: "flashes" }));

export function tell(text, kind, line = "") {
  const message = stack.appendChild(Object.assign(document.createElement("div"), { className: `flash notice ${kind}` }));
  Object.assign(message, { line, role: "alert" });
  message.appendChild(document.createElement("span")).textContent = text;
  const close = message.appendChild(Object.assign(document.createElement("button"), { className: "link" }));
  close.textContent = words.close;
  message.onanimationend = close.onclick = () => message.remove();
}

export function retract(line = "") {
  for (const message of [...stack.children]) if (!message.line || message.line === line) message.remove();
}

export const retractAll = () => stack.replaceChildren();
