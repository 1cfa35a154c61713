// Unpacks the console, gives it the browser's parts, and steps it sixty times a second.

const TICK_MS = 1000 / 60;
const JITTER_MS = 3;
const MOST_FRAMES_AT_ONCE = 6;
const HEAP_BYTES = 5 * 2 ** 20; // it grows, but not for one object that is larger than itself
const SETTINGS_KEY = "pillbox/1/settings";
const INK = [18, 32, 30];
const PAPERS = [[150, 165, 140], [166, 186, 156], [182, 206, 172], [198, 222, 188], [214, 238, 204]];

const message = document.getElementById("message");
const restart = document.getElementById("restart");
const canvas = document.getElementById("screen");
const context = canvas.getContext("2d");
const picture = context.createImageData(canvas.width, canvas.height);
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
  context.putImageData(picture, 0, 0);
}

const browser = {
  show(hex) { pages = hex; paint(); },
  setContrast(step) { contrast = step; paint(); },
  setBacklight(level) { backlight = level; paint(); },
  entropy: () => crypto.getRandomValues(new Uint32Array(1))[0] >>> 2,
  storage,
  // Always as long, so that it can take the place of another tab's in a storage that is full.
  tab: crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0"),
};

async function unpack() {
  const text = atob(document.getElementById("payload").textContent);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let position = 0;
  const read = (length) => bytes.slice(position, (position += length));
  const { wasm, files, ...facts } = JSON.parse(new TextDecoder().decode(read(bytes.indexOf(10) + 1)));
  return { ...facts, wasm: read(wasm), files: files.map(([name, length]) => [name, read(length)]) };
}

function fail(error) {
  const lastLine = String(error?.message ?? error).trim().split("\n").pop(); // of a traceback
  message.textContent = `The console stopped.\n${lastLine}`;
  message.hidden = restart.hidden = false;
  question.hidden = true;
  restart.focus();
  console.error(error);
}

const orFail = (action) => () => {
  try {
    action();
  } catch (error) {
    fail(error);
  }
};

async function start() {
  const { launch, titles, maxDataBytes, wasm, files } = await unpack();
  const { tellMixer, mix } = new Speaker(wasm, files.filter(([name]) => name.startsWith("/flash/")));
  const python = await startPython(wasm, files, HEAP_BYTES);
  python.FS.mkdirTree("/sd/roms");
  python.registerJsModule("pillbox_browser", { ...browser, tellMixer, mix, titles: JSON.stringify(titles), maxDataBytes });
  const { power_on, step, keep, pause, follow_settings, turn, transfers } = python.pyimport("firmware.web.stepper");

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
  const session = new Session({
    turn,
    transfers,
    titles,
    keep: orFail(() => restart.hidden && keep()),
    pause,
    powerOn: orFail(() => {
      readButtons(); // forgets the keys that were tapped while no game ran
      pillbox.powerOn();
      globalThis.pillbox = pillbox;
      message.hidden = restart.hidden = true;
    }),
  });
  offerBackups(session, transfers);

  const followSettings = () => session.hasGame && restart.hidden && follow_settings();
  addEventListener("storage", (event) => event.key === SETTINGS_KEY && followSettings());
  // A page that the Back button brings out of the browser's cache has had no such events.
  addEventListener("pageshow", (event) => event.persisted && followSettings());

  // As on the console, a late frame drops draws and not updates, and a stall is not made up for.
  let due = 0;
  function animate(now) {
    let count = Math.floor((now + JITTER_MS - due) / frameMs) + 1;
    if (count > MOST_FRAMES_AT_ONCE) [count, due] = [1, now];
    const isPlaying = session.hasTurn && session.hasGame && restart.hidden;
    try {
      for (; count > 0 && pillbox.running && isPlaying; count--, due += frameMs) {
        pillbox.step(readButtons(), count === 1);
      }
    } catch (error) {
      fail(error);
    }
    requestAnimationFrame(animate);
  }
  requestAnimationFrame(animate);
  await session.start();
}

restart.addEventListener("click", () => location.reload());
start().catch(fail);
