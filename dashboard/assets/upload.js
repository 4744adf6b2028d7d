// Sends one file, for the phone page and the dashboard alike. The laptop answers once the file is on its disk.
// Sending again is harmless: the same file counts once.

const STALLED_MS = 60_000; // chosen: with no byte moving for so long, the connection is taken for dead

export const pause = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));

// Gives {status, ticket, note}, or {status, refusal, retryAfter}. The status is 0 if the laptop did not answer.
export function post(url, file, onProgress) {
  return new Promise((done) => {
    const request = new XMLHttpRequest();
    const form = new FormData();
    let watchdog;
    const alive = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => request.abort(), STALLED_MS);
    };
    form.append("file", file);
    request.upload.onprogress = (event) => {
      alive();
      onProgress(event.loaded / event.total);
    };
    request.onloadend = () => {
      clearTimeout(watchdog);
      const { status } = request;
      const isOurs = request.getResponseHeader("Content-Type") === "application/json"; // and no Wi-Fi's login page
      if (status === 200) done(isOurs ? { status, ...JSON.parse(request.responseText) } : { status: 0 });
      else done({ status, refusal: request.responseText, retryAfter: Number(request.getResponseHeader("Retry-After")) });
    };
    request.open("POST", url);
    request.send(form);
    alive();
  });
}
