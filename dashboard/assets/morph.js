// Patches a part of the page in place, so that focus, scrolling and pictures stay.
import { Idiomorph } from "./vendor/idiomorph.js";

// Chromium 156 crashes when this moves a <datalist>. Without it, idiomorph uses insertBefore.
delete Element.prototype.moveBefore;

// An element of class "own" belongs to the browser once it is drawn.
const isOwn = (old, fresh) =>
  old.matches?.(".own") && fresh.matches(".own") && ["id", "name"].every((key) => old.getAttribute(key) === fresh.getAttribute(key));

function isBeingTyped(element) {
  const place = element.closest("tr") ?? element;
  return element.matches("input.typed") && (element.matches(".unsaved") || place.contains(document.activeElement));
}

export function morph(root, html) {
  const [focused, value] = [document.activeElement, document.activeElement?.value];
  Idiomorph.morph(root, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, fresh) => !isOwn(old, fresh),
      beforeAttributeUpdated: (name, element, change) =>
        !(name === "open" && change === "remove") && !(["value", "class"].includes(name) && isBeingTyped(element)),
    },
  });
  if (focused === document.activeElement && focused?.value !== value) focused.select?.(); // ready to be typed over
}
