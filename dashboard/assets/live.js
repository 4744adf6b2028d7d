// Keeps the standings fresh. On a wide screen, which is the projector, a long list turns its own pages.

const SECONDS = 10;

async function refresh() {
  const answer = await fetch(location.href).catch(() => null);
  document.body.classList.toggle("stale", !answer?.ok || answer.redirected);
  if (document.body.matches(".stale")) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  document.querySelector("main").replaceWith(page.querySelector("main"));
}

function turn() {
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 5;
  scrollTo({ top: atEnd ? 0 : scrollY + 0.8 * innerHeight, behavior: "smooth" });
}

setInterval(async () => {
  await refresh();
  if (matchMedia("(min-width: 1000px)").matches) turn();
}, 1000 * SECONDS);
