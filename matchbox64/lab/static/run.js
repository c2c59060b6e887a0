// The Run view. The lab keeps the machine to the clock; this page asks for each frame as it is due.

import { $, bytesOf, grouped, offer, onPress, pause, say } from "./dom.js";
import { Input } from "./input.js";
import { showMatrix } from "./matrix.js";
import { SurveyPanels } from "./run-panels.js";
import { Channel, recover, showProblem } from "./server.js";

const FUNCTION_KEYS = Object.fromEntries(
  [1, 3, 5, 7].flatMap((odd) => [
    [`F${odd}`, [`F${odd}`]],
    [`F${odd + 1}`, ["LSHIFT", `F${odd}`]],
  ]),
);
const SPEED_TIME = 2000; // milliseconds over which the speed is measured
const LATE = 200; // milliseconds
const UNHEARD = "The lab did not answer, so that may not have been done.";
const NO_AUDIT = "Does it take keys for a stick, or a stick for keys?";

export function runView(catalogue) {
  const channel = new Channel("run");
  const panels = new SurveyPanels(catalogue.marks);
  const speed = new Speedometer();
  const input = new Input({
    room: catalogue.max_request_bytes,
    view: "run-view",
    surface: "run-screen",
    arrows: "run-arrows",
    chords: catalogue.chords.upper,
    ownKeys: FUNCTION_KEYS,
  });
  let shown = {};
  let survey = ""; // the name of the one in the panels
  let running = false;

  function show(state) {
    if (state.picture !== shown.picture) showPicture(state.picture);
    if (state.text !== shown.text) $("run-picture").ariaLabel = state.text || "A picture";
    if ("survey" in state && state.survey_name !== survey) {
      survey = state.survey_name;
      panels.show(state.survey);
    }
    shown = state;
    input.chords = catalogue.chords[state.lower_case ? "lower" : "upper"];
    showMatrix("run-matrix", catalogue, state);
    showWords(state, speed.describe(state));
    $("run-view").classList.remove("loading");
  }

  async function run() {
    if (running) return;
    running = true;
    speed.reset();
    while (!$("run-view").hidden) {
      say("run-gamepads", input.pollGamepads());
      try {
        show(await input.send((held) => noteIfLate(channel.act("play", { ...held, survey }))));
        if (!input.changes.length) await pause(Math.ceil(1000 * shown.wait));
      } catch (error) {
        if (!(await recover(error))) break;
      }
      if (!document.hidden) continue;
      await new Promise(requestAnimationFrame); // which waits while the tab is out of sight
      speed.reset();
    }
    running = false;
  }

  /** Follow a request of the person's. */
  async function ask(request) {
    showProblem("");
    run();
    try {
      show(await request);
    } catch (error) {
      if (await recover(error)) showProblem(UNHEARD);
    }
    speed.reset();
  }

  function open(file) {
    if (!file) return;
    const limit = catalogue.max_program_bytes;
    if (file.size > limit) {
      showProblem(`Sorry: ${file.name} is over the limit of ${grouped(limit)} bytes.`);
      return;
    }
    location.hash = "run";
    ask(channel.upload(file));
    input.focus();
  }

  onPress("run-pause", () => ask(channel.act("pause", { paused: !shown.paused })));
  for (const action of ["step", "back", "audit"])
    onPress(`run-${action}`, () => ask(channel.act(action)));
  for (const action of ["usual", "restart"]) {
    onPress(`run-${action}`, () => {
      ask(channel.act(action));
      input.focus(); // or the game's first Space would start it again
    });
  }
  onPress("run-open", () => $("run-file").click());
  $("run-file").addEventListener("change", ({ target }) => {
    open(target.files[0]);
    target.value = ""; // so that the same file can be chosen again once it has been edited
  });
  acceptDrops(open);
  say("run-back", `Back ${catalogue.back_seconds} seconds`);
  say("run-limit", `${catalogue.max_program_bytes / 2 ** 20}\u00a0MB`);
  return { open: run };
}

function showWords({ name, frame, paused, fault, notes, audit, can_go_back: canGoBack }, speed) {
  say("run-name", name);
  const motion = (fault && "stopped by a fault") || (paused && "paused") || speed;
  say("run-clock", [`Frame ${grouped(frame)}`, motion].filter(Boolean).join(", "));
  say("run-pause", paused ? "Play" : "Pause");
  say("run-fault", fault && `Fault: ${fault}`);
  say("run-notes", notes.join(" "));
  say("run-verdict", audit?.verdict ?? NO_AUDIT);
  say("run-report", audit?.report ?? "");
  offer("run-pause", !fault);
  offer("run-step", !fault);
  offer("run-back", canGoBack);
  offer("run-audit", !audit || audit.done);
}

/** Every other request of this view's waits behind these, or holds them up. */
function noteIfLate(request) {
  const timer = setTimeout(() => $("run-view").classList.add("late"), LATE);
  return request.finally(() => {
    clearTimeout(timer);
    $("run-view").classList.toggle("late", false);
  });
}

let newestPicture;

async function showPicture(png) {
  newestPicture = png;
  const picture = await createImageBitmap(new Blob([bytesOf(png)], { type: "image/png" }));
  if (png === newestPicture) drawEvenly($("run-picture"), picture);
  picture.close();
}

/** Enlarged a whole number of times, for the browser to shrink, so that no pixel is the wider. */
function drawEvenly(canvas, picture) {
  const times = Math.ceil((canvas.clientWidth * devicePixelRatio) / picture.width) || 1;
  const [width, height] = [times * picture.width, times * picture.height];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { alpha: false });
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, 0, 0, width, height);
}

/** In any view, since the browser would otherwise leave the lab to show the file. */
function acceptDrops(open) {
  const hover = (over) => $("run-screen").classList.toggle("awaiting", over);
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      hover(name === "dragover");
      if (name === "drop") open(event.dataTransfer.files[0]);
    });
  }
  addEventListener("dragleave", () => hover(false));
}

/** The frames that really pass in a second, by this page's own clock, and those that it is sent. */
class Speedometer {
  #samples = [];
  #words = "";

  reset() {
    [this.#samples, this.#words] = [[], ""];
  }

  describe({ frame, frame_rate: full, paused }) {
    const [samples, now] = [this.#samples, performance.now()];
    if (paused || frame < samples[0]?.frame) this.reset();
    else if (frame !== samples.at(-1)?.frame) samples.push({ frame, now });
    if (this.#samples.length < 2 || now - samples[0].now < SPEED_TIME) return this.#words;

    const seconds = (now - samples[0].now) / 1000;
    const rate = Math.min(full, (frame - samples[0].frame) / seconds); // above it is only jitter
    const shown = (samples.length - 1) / seconds;
    const slow = rate < 0.95 * full ? ` of ${Math.round(full)}` : "";
    const skipping = shown < 0.8 * rate ? `, ${Math.round(shown)} shown` : "";
    this.#samples = samples.slice(-1);
    return (this.#words = `${Math.round(rate)}${slow} a second${skipping}`);
  }
}
