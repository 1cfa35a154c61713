// The browser's localStorage, for Python. It may be turned off or full, and then this raises nothing.

let hasAskedToLast = false;

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const storage = {
  get: (key) => attempt(() => localStorage.getItem(key), null),
  set: (key, text) => attempt(() => (localStorage.setItem(key, text), true), false),
  remove: (key) => attempt(() => localStorage.removeItem(key)),
  keysAfter: (prefix) => attempt(() => Object.keys(localStorage), [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length)),
  askToLast() {
    if (hasAskedToLast) return; // Firefox puts the question to the player
    hasAskedToLast = true;
    navigator.storage?.persist?.().catch(() => {}); // plain HTTP has none, and a frame may be denied
  },
};
