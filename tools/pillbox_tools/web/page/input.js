// Keyboard, touch and gamepads, joined into the console's mask of buttons.

const [LEFT, RIGHT, UP, DOWN, KEY1, KEY2, MENU] = [1, 2, 4, 8, 16, 32, 64];
// What the layout says that a key is comes first. Failing that, it goes by its place.
const MEANINGS = {
  arrowleft: LEFT, arrowright: RIGHT, arrowup: UP, arrowdown: DOWN,
  z: KEY1, 1: KEY1, " ": KEY1, enter: KEY1, x: KEY2, 2: KEY2, escape: MENU,
};
const PLACES = {
  ArrowLeft: LEFT, KeyA: LEFT, ArrowRight: RIGHT, KeyD: RIGHT,
  ArrowUp: UP, KeyW: UP, ArrowDown: DOWN, KeyS: DOWN,
  KeyZ: KEY1, Digit1: KEY1, Space: KEY1, Enter: KEY1,
  KeyX: KEY2, Digit2: KEY2, ShiftLeft: KEY2, Escape: MENU,
};
// The keypad's arrows stay arrows with Num Lock on, so its 2 is down.
const KEYPAD = { Numpad4: LEFT, Numpad6: RIGHT, Numpad8: UP, Numpad2: DOWN };
const PAD_DEAD_ZONE = 0.15;
const DIAGONAL = 0.55;

const holders = new Map(); // each key or finger that is down, and the buttons that it holds
const drawnButtons = document.querySelectorAll("[data-button]");
let tapped = 0; // so that a tap between two frames is not lost
let shownButtons = 0;

function hold(holder, buttons) {
  tapped |= buttons & ~(holders.get(holder) ?? 0);
  holders.set(holder, buttons);
}

function direction(x, y, xLimit, yLimit) {
  const across = x < -xLimit ? LEFT : x > xLimit ? RIGHT : 0;
  return across | (y < -yLimit ? UP : y > yLimit ? DOWN : 0);
}

function buttonsAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY);
  const pad = element?.closest("#pad")?.getBoundingClientRect();
  if (!pad) return Number(element?.dataset.button ?? 0);
  const x = 2 * (clientX - pad.left) / pad.width - 1;
  const y = 2 * (clientY - pad.top) / pad.height - 1;
  const limit = (other) => Math.max(PAD_DEAD_ZONE, DIAGONAL * Math.abs(other));
  return direction(x, y, limit(y), limit(x));
}

function readButtons() {
  let held = tapped | gamepadButtons();
  tapped = 0;
  for (const buttons of holders.values()) held |= buttons;
  if (held !== shownButtons) {
    shownButtons = held;
    for (const drawn of drawnButtons) drawn.classList.toggle("down", !!(held & drawn.dataset.button));
  }
  return held;
}

addEventListener("keydown", (event) => {
  const buttons = KEYPAD[event.code] ?? MEANINGS[event.key.toLowerCase()] ?? PLACES[event.code];
  if (["Enter", " "].includes(event.key) && event.target.closest?.("summary, button")) return;
  if (!buttons || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  hold(event.code, buttons);
});
addEventListener("keyup", (event) => holders.delete(event.code));
addEventListener("blur", () => holders.clear());
// After a click, Space and Enter are the game's again.
document.querySelector("footer").addEventListener("click", (event) => {
  if (event.detail) event.target.closest("summary, button")?.blur();
});

const shell = document.querySelector("main");
shell.addEventListener("pointerdown", (event) => hold(event.pointerId, buttonsAt(event)));
shell.addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("pointermove", (event) => {
  if (holders.has(event.pointerId)) hold(event.pointerId, buttonsAt(event));
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => holders.delete(event.pointerId));
}
