// Unpacks the console, gives it the browser's parts, and steps it sixty times a second.

const TICK_MS = 1000 / 60;
const JITTER_MS = 3;
const MOST_FRAMES_AT_ONCE = 6;
const STORAGE_PREFIX = "pillbox/1/"; // 1 is the format: a save's bytes in hexadecimal
const INK = [18, 32, 30];
const PAPERS = [[150, 165, 140], [166, 186, 156], [182, 206, 172], [198, 222, 188], [214, 238, 204]];

const message = document.getElementById("message");
const restart = document.getElementById("restart");
const canvas = document.getElementById("screen");
const glass = canvas.getContext("2d");
const picture = glass.createImageData(canvas.width, canvas.height);
const pixels = new Uint32Array(picture.data.buffer);
let pages = "";
let contrast = 0;
let backlight = 2;

function paint() {
  const paper = PAPERS[backlight];
  const mix = (share) => {
    const channels = paper.map((level, index) => level + (INK[index] - level) * share);
    return new Uint32Array(new Uint8Array([...channels, 255]).buffer)[0];
  };
  const colors = [mix(Math.max(contrast, 0) / 24), mix(1 + Math.min(contrast, 0) / 20)];
  for (let index = 0; index < 1024; index++) {
    const column = parseInt(pages.slice(2 * index, 2 * index + 2), 16);
    const top = (index >> 7) * 1024 + (index & 127);
    for (let bit = 0; bit < 8; bit++) pixels[top + bit * 128] = colors[column >> bit & 1];
  }
  glass.putImageData(picture, 0, 0);
}

const browser = {
  play,
  show(hex) { pages = hex; paint(); },
  setContrast(step) { contrast = step; paint(); },
  setBacklight(level) { backlight = level; paint(); },
  entropy: () => crypto.getRandomValues(new Uint32Array(1))[0] >>> 2,
  read(name) {
    try {
      return localStorage.getItem(STORAGE_PREFIX + name) ?? "";
    } catch {
      return "";
    }
  },
  write(name, hex) {
    try {
      localStorage.setItem(STORAGE_PREFIX + name, hex);
      return true;
    } catch {
      return false;
    }
  },
};

async function unpack() {
  const text = atob(document.getElementById("payload").textContent);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let position = 0;
  const take = (length) => bytes.subarray(position, (position += length));
  const { launch, wasm, files } = JSON.parse(new TextDecoder().decode(take(bytes.indexOf(10) + 1)));
  return { launch, wasm: take(wasm), files: files.map(([name, length]) => [name, take(length)]) };
}

function fail(error) {
  play(0, 0);
  const lastLine = String(error?.message ?? error).trim().split("\n").pop(); // of a traceback
  message.textContent = `The console stopped.\n${lastLine}`;
  message.hidden = restart.hidden = false;
  restart.focus();
  console.error(error);
}

async function start() {
  const { launch, wasm, files } = await unpack();
  const python = await globalThis.loadMicroPython({
    url: URL.createObjectURL(new Blob([wasm], { type: "application/wasm" })),
    pystack: 16384,
  });
  python.FS.mkdirTree("/sd/roms");
  for (const [name, content] of files) {
    python.FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
    python.FS.writeFile(name, content);
  }
  python.registerJsModule("pillbox_browser", browser);
  python.runPython("import sys; sys.path.append('/flash/system')");
  const { power_on, step, keep, follow_settings } = python.pyimport("firmware.web.stepper");

  let frameMs = TICK_MS; // a game may run at 30 frames a second

  // What scripts may use: see docs/make/web.md.
  const pillbox = {
    running: true,
    frames: 0,
    draws: 0,
    powerOn(seed = "") {
      power_on(launch, String(seed));
      this.frames = this.draws = 0;
    },
    step(held, draw = true) {
      frameMs = step(held, draw) * TICK_MS;
      this.frames++;
      this.draws += draw;
    },
  };
  pillbox.powerOn();
  globalThis.pillbox = pillbox;
  message.hidden = true;

  // A browser may end a hidden page without a word, so this is the last sure moment to save.
  function keepProgress() {
    try {
      if (restart.hidden) keep();
    } catch (error) {
      fail(error);
    }
  }
  addEventListener("pagehide", keepProgress);
  document.addEventListener("visibilitychange", () => document.hidden && keepProgress());
  addEventListener("storage", (event) => {
    if (event.key === STORAGE_PREFIX + "settings") follow_settings();
  });
  // A page that the Back button brings out of the browser's cache has had no such events.
  addEventListener("pageshow", (event) => event.persisted && follow_settings());

  // As on the console, a late frame drops draws and not updates, and a stall is not made up for.
  let due = 0;
  function animate(now) {
    let count = Math.floor((now + JITTER_MS - due) / frameMs) + 1;
    if (count > MOST_FRAMES_AT_ONCE) [count, due] = [1, now];
    try {
      for (; count > 0 && pillbox.running && restart.hidden; count--, due += frameMs) {
        pillbox.step(readButtons(), count === 1);
      }
      requestAnimationFrame(animate);
    } catch (error) {
      fail(error);
    }
  }
  requestAnimationFrame(animate);
}

restart.addEventListener("click", () => location.reload());
start().catch(fail);
