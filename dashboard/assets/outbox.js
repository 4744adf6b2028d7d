// The phone's photos, in the browser's own database, so that they outlive a reload.
//
// An entry has `bytes` until the laptop has them, then a `ticket`, and then the laptop's `answer`.

const STORE = "photos";
const THUMBNAIL_PIXELS = 240;

const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

// Opened for each use: a phone may close the database of a page that has slept.
async function withStore(mode, use) {
  const opening = indexedDB.open("scoresheet");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
  const database = await result(opening);
  try {
    const transaction = database.transaction(STORE, mode, { durability: "strict" });
    const request = use(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
    return request.result;
  } finally {
    database.close();
  }
}

export const load = () => withStore("readonly", (store) => store.getAll());
export const keep = (entry) => withStore("readwrite", (store) => store.put(entry));
export const discard = (entry) => withStore("readwrite", (store) => store.delete(entry.id));

// As a data address; "" for a file that this browser cannot show.
export async function thumbnail(file) {
  const picture = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await picture.decode();
    const scale = THUMBNAIL_PIXELS / Math.max(picture.width, picture.height);
    const canvas = Object.assign(document.createElement("canvas"), { width: scale * picture.width, height: scale * picture.height });
    canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/jpeg");
  } catch {
    return "";
  } finally {
    URL.revokeObjectURL(picture.src);
  }
}
