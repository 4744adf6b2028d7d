// Four handles on the original photo, moved by dragging or by the arrow keys.

export function corners(widget) {
  function place(handle, x, y) {
    const [across, down] = handle.querySelectorAll("input");
    across.value = Math.min(1, Math.max(0, x));
    down.value = Math.min(1, Math.max(0, y));
    handle.style.left = `${100 * across.value}%`;
    handle.style.top = `${100 * down.value}%`;
    const points = widget.all(".handle input").map((input) => input.value);
    widget.all("polygon")[0].setAttribute("points", points.join(" "));
  }

  widget.on("pointerdown", ".handle", (handle, event) => handle.setPointerCapture(event.pointerId));

  widget.on("pointermove", ".handle", (handle, event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const photo = handle.parentElement.getBoundingClientRect();
    place(handle, (event.clientX - photo.left) / photo.width, (event.clientY - photo.top) / photo.height);
  });

  widget.on("keydown", ".handle", (handle, event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    const [x, y] = [...handle.querySelectorAll("input")].map((input, axis) => Number(input.value) + step[axis] / 100);
    place(handle, x, y);
  });
}
