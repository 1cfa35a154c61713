// The console's buttons that are held on any gamepad.

// By their index in the standard mapping.
const GAMEPAD = { 0: KEY1, 1: KEY2, 2: KEY2, 3: KEY1, 9: MENU, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };
const STICK_DEAD_ZONE = 0.5;
const HAT = [UP, UP | RIGHT, RIGHT, DOWN | RIGHT, DOWN, DOWN | LEFT, LEFT, UP | LEFT];

const axisKinds = new Map(); // for each gamepad without that mapping, what its axes have shown

// Such a gamepad has its D-pad among its axes. On Windows and macOS that is one axis, which goes
// round from -1 to 1 and rests beyond. On Linux it is the last two, which are always -1, 0 or 1.
function unmappedDirections({ id, index, axes }) {
  const kinds = axisKinds.get(`${index} ${id}`) ?? [];
  axisKinds.set(`${index} ${id}`, kinds);
  axes.forEach((value, axis) => {
    if (value > 1.1) kinds[axis] = "hat";
    else if (!Number.isInteger(value)) kinds[axis] ??= "analogue";
    else if (value === 0) kinds[axis] ??= null; // a trigger rests at -1
  });
  const hat = kinds.indexOf("hat");
  if (hat >= 0) return HAT[Math.round((axes[hat] + 1) * 3.5)] ?? 0;
  const last = axes.length - 1;
  const isDirectionPad = kinds[last - 1] === null && kinds[last] === null;
  return isDirectionPad ? direction(axes[last - 1], axes[last], 0, 0) : 0;
}

function gamepadButtons() {
  let held = 0;
  // A page served by plain HTTP, or framed by another site, may be denied them.
  for (const gamepad of attempt(() => navigator.getGamepads(), [])) {
    if (!gamepad) continue;
    gamepad.buttons.forEach((button, index) => {
      if (button.pressed) held |= GAMEPAD[index] ?? 0;
    });
    held |= direction(gamepad.axes[0], gamepad.axes[1], STICK_DEAD_ZONE, STICK_DEAD_ZONE);
    if (gamepad.mapping !== "standard") held |= unmappedDirections(gamepad);
  }
  return held;
}
