// The actions of all widgets on the page go to the laptop one at a time, in order. Each gets a receipt.

const waiting = []; // the first is under way

export const underWay = () => waiting[0];
export const changesNothing = (action) => ["redraw", "draft"].includes(action.do);
export const waitingOf = (widget) => waiting.filter((entry) => entry.widget === widget);

export function enqueue(widget, action, origin) {
  waiting.push({ widget, action: { ...action, id: String(Math.random()) }, ...origin });
  if (waiting.length === 1) widget.send(waiting[0].action);
}

export function receive(receipt) {
  if (!receipt || underWay()?.action.id !== receipt.id) return;
  const entry = waiting.shift();
  const next = underWay();
  entry.widget.answered(entry, receipt);
  next?.widget.send(next.action);
}

// With the connection goes what was under way. Gives what is given up.
export function abandon() {
  const given = waiting.splice(0);
  for (const { widget } of given) widget.root.ariaBusy = false;
  return given;
}
