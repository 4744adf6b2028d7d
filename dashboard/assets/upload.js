// Sends files one at a time, for the phone page and the dashboard alike. The laptop answers once a file is on its disk.

const pause = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));

function post(url, file, onProgress) {
  return new Promise((done) => {
    const request = new XMLHttpRequest();
    const form = new FormData();
    form.append("file", file);
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () => done(request);
    request.open("POST", url);
    request.timeout = 300_000;
    request.send(form);
  });
}

// Gives {ticket}, or {refusal} in the user's words. `form` holds the address, the size limit and the messages.
export async function send(form, file, onProgress) {
  if (file.size > Number(form.dataset.limit)) return { refusal: form.dataset.tooLarge };
  // Sending again is harmless: the same file counts once.
  for (let failures = 0; failures < 3; ) {
    const request = await post(form.dataset.url, file, onProgress);
    if (request.status === 200) return JSON.parse(request.responseText);
    if (request.status === 429) await pause(Number(request.getResponseHeader("Retry-After")));
    else if (request.status) return { refusal: request.responseText };
    else await pause(++failures);
  }
  return { refusal: form.dataset.lost, again: true };
}

// Asks until the file has been read. Gives {state, text}.
export async function outcome(form, ticket) {
  for (;;) {
    const answer = await fetch(`${form.dataset.outcome}&ticket=${ticket}`).catch(() => null);
    const result = answer?.ok ? await answer.json() : { state: "waiting" };
    if (result.state !== "waiting") return result;
    await pause(0.7);
  }
}
