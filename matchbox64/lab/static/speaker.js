// Plays the sound that comes with each answer, one piece straight after another.

import { $, bytesOf, remember } from "./dom.js";

const LEAD = 0.08; // seconds in hand, against an answer that is late
const LONGEST_LEAD = 0.35;

export class Speaker {
  #context;
  #next = 0; // the number of the sample at which the next piece begins

  constructor({ sample_rate: sampleRate, why_no_sound: whyNot }) {
    remember("run-sound", localStorage);
    if (whyNot) Object.assign($("run-sound"), { checked: false, disabled: true });
    // A browser allows no sound until the person has done something.
    for (const event of ["click", "keydown", "drop"]) {
      addEventListener(event, () => {
        if (!$("run-sound").checked || !navigator.userActivation.hasBeenActive) return;
        this.#context ??= new AudioContext({ sampleRate });
        this.#context.resume();
      });
    }
  }

  get listening() {
    return $("run-sound").checked && this.#context?.state === "running";
  }

  play(base64) {
    if (!base64 || !this.listening) return;
    const context = this.#context;
    const { sampleRate, currentTime } = context;
    const lead = this.#next / sampleRate - currentTime;
    if (lead > LONGEST_LEAD) return;
    if (lead <= 0) this.#next = Math.ceil((currentTime + LEAD) * sampleRate);

    const samples = new Int16Array(bytesOf(base64).buffer).slice(-LONGEST_LEAD * sampleRate);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 0x8000), 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / sampleRate);
    this.#next += samples.length;
  }
}
