// Plays the jack: it sends each frame to the mixer's worker, and queues the samples that come back.

const RATE = 22050;
const SILENCE = 2048;
const MOST_UNMIXED = 8; // frames. Any more go unheard, so that a slow worker catches up
const WINDOW = 30; // frames, over which the lead is watched

// These are in samples. A frame's lead is how long before its turn it comes.
const USUAL_LEAD = 660;
const LONGEST_LEAD = 1760; // that a device which is often late is given
const TOLERANCE = 220;
const EASING = 5; // by which that shortens again in each window
const TOO_LATE = 128; // the browser may be working on this many already
const TOO_EARLY = 3300;
const STALL = 2200; // a frame that is later than this says nothing of the next

class Speaker {
  #audio;
  #worker;
  #calls = [];
  #unmixed = 0;
  #next = 0; // where the next frame goes, on the audio's clock
  #last = null; // the frame that ends there
  #wantedLead = USUAL_LEAD;
  #leads = [];
  #stretch = 0; // samples added to each frame, as the two clocks drift apart

  constructor(wasm, files) {
    const script = ["runtime", "worker"].map((id) => document.getElementById(id).textContent);
    // A page opened from disk may start a module from a data URL, but not from a blob's.
    this.#worker = new Worker(`data:text/javascript,${encodeURIComponent(script.join("\n"))}`, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#queue(data);
    this.#worker.onerror = () => {
      this.#worker.terminate();
      tellOfSound("The sound has stopped. Reload the page to try again.");
    };
    this.#worker.postMessage({ wasm, files });
    // Browsers allow sound only after a key press or a touch.
    for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, () => this.#wake());
  }

  tellMixer = (...call) => void this.#calls.push(call);

  mix = (count, ...settings) => {
    const isHeard = count && this.#audio?.state === "running" && this.#unmixed < MOST_UNMIXED;
    this.#unmixed++;
    this.#worker.postMessage({ calls: this.#calls.splice(0), count: isHeard ? count + this.#stretch : 0, settings });
  };

  #wake() {
    // At the mixer's own rate, frames join to the sample. The browser converts them as one stream.
    if (globalThis.AudioContext) this.#audio ??= new AudioContext({ sampleRate: RATE });
    this.#audio?.resume();
  }

  // Each frame has a fade after it, which is heard only if the next frame does not come in time.
  #queue({ count, hex }) {
    this.#unmixed--;
    const last = this.#last;
    this.#last = null;
    if (!count) return;
    const now = Math.round(this.#audio.currentTime * RATE);
    const lead = this.#next - now;
    if (lead > TOO_EARLY) return;
    const isInTime = lead >= TOO_LATE;
    if (isInTime) {
      last?.source?.stop(this.#next / RATE);
      this.#followClock(lead);
    } else {
      if (last && lead > -STALL) this.#wantedLead = Math.min(this.#wantedLead + 2 * TOLERANCE, LONGEST_LEAD);
      this.#next = now + USUAL_LEAD;
      this.#leads = [];
    }
    this.#last = { source: hex ? this.#play(hex, count, !(last && isInTime)) : null };
    this.#next += count;
  }

  #play(hex, count, fadesIn) {
    const buffer = new AudioBuffer({ length: hex.length / 4, sampleRate: RATE });
    const samples = buffer.getChannelData(0);
    const fade = fadesIn ? samples.length - count : 0;
    for (let at = 0; at < samples.length; at++) {
      const sample = parseInt(hex.slice(4 * at + 2, 4 * at + 4) + hex.slice(4 * at, 4 * at + 2), 16);
      samples[at] = (sample / SILENCE - 1) * (at < fade ? at / fade : 1);
    }
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    source.connect(this.#audio.destination);
    source.start(this.#next / RATE);
    return source;
  }

  // The next window makes up half of what the shortest lead in this one lacked, or had to spare.
  #followClock(lead) {
    if (this.#leads.push(lead) < WINDOW) return;
    this.#wantedLead = Math.max(this.#wantedLead - EASING, USUAL_LEAD);
    const lacking = this.#wantedLead - Math.min(...this.#leads.splice(0));
    this.#stretch = Math.abs(lacking) > TOLERANCE ? Math.round(lacking / WINDOW / 2) : 0;
  }
}

function tellOfSound(text) {
  const note = document.getElementById("sound");
  note.textContent = text;
  note.hidden = false;
}

// A page cannot tell whether the switch is on. An iPad calls itself a Macintosh.
if (/iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints) {
  tellOfSound("No sound? Turn Silent Mode off.");
}
