// IndexedDB, with promises.

export const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** `edit` is given each of the stores. All of its changes are made, or none. */
export const change = (database, names, edit) =>
  new Promise((resolve, reject) => {
    const transaction = database.transaction(names, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      edit(...names.map((name) => transaction.objectStore(name)));
    } catch (error) {
      transaction.abort();
      throw error;
    }
  });

/** `localStorage` and `sessionStorage` throw when they are full or forbidden. */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
