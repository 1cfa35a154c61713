// The buzzer: one square wave. Browsers allow sound only after a key press or a touch.

const LOUDNESS = [0, 0.02, 0.04, 0.08, 0.14];
const FADE_SECONDS = 0.001; // against clicks

let audio, oscillator, amplifier;
let tone = [0, 0];

function play(hz, volume) {
  tone = [hz, volume];
  if (!audio) return;
  const audible = hz > 0 && hz < audio.sampleRate / 2 && !document.hidden;
  if (audible) oscillator.frequency.setValueAtTime(hz, audio.currentTime);
  amplifier.gain.setTargetAtTime(audible ? LOUDNESS[volume] : 0, audio.currentTime, FADE_SECONDS);
}

function wakeSpeaker() {
  if (!audio && globalThis.AudioContext) {
    audio = new AudioContext();
    oscillator = new OscillatorNode(audio, { type: "square" });
    amplifier = new GainNode(audio, { gain: 0 });
    oscillator.connect(amplifier).connect(audio.destination);
    oscillator.start();
    play(...tone);
  }
  audio?.resume();
}

for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, wakeSpeaker);
document.addEventListener("visibilitychange", () => play(...tone));
