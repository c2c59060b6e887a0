// The Run view. The lab keeps the machine to the clock; this page asks for each frame as it is due.

import { $, bytesOf, grouped, html, offer, onPress, options, pause, redraw, say } from "./dom.js";
import { Input } from "./input.js";
import { showMatrix } from "./matrix.js";
import { acceptFiles } from "./run-files.js";
import { Findings } from "./run-findings.js";
import { SurveyPanels } from "./run-panels.js";
import { Channel, recover, showProblem } from "./server.js";
import { Speaker } from "./speaker.js";

const FUNCTION_KEYS = Object.fromEntries(
  [1, 3, 5, 7].flatMap((odd) => [
    [`F${odd}`, [`F${odd}`]],
    [`F${odd + 1}`, ["LSHIFT", `F${odd}`]],
  ]),
);
const SPEED_TIME = 2000; // milliseconds over which the speed is measured
const LATE = 200; // milliseconds
const UNHEARD = "The lab did not answer, so that may not have been done.";
const BACK_TO_THE_GAME = "restart replay relax stop_playtest close_playtest close_audit".split(" ");
const NEWS_FRAMES = 200; // for which a new build is announced

export function runView(catalogue) {
  const channel = new Channel("run");
  const panels = new SurveyPanels(catalogue.marks);
  const findings = new Findings((place) => begin("visit", { place }));
  const speaker = new Speaker(catalogue);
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
    speaker.play(state.sound);
    findings.show(state);
    showPrograms(state, (key) => begin("switch", { key }));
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
        const page = { survey, playtest: findings.playtest, listening: speaker.listening };
        show(await input.send((held) => noteIfLate(channel.act("play", { ...held, ...page }))));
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

  /** Follow a request of the person's. Gives whether it was carried out. */
  async function ask(request) {
    showProblem("");
    run();
    try {
      const state = await request;
      if (state) show(state);
      speed.reset();
      return true;
    } catch (error) {
      if (await recover(error)) showProblem(UNHEARD);
      return false;
    }
  }

  function begin(action, values) {
    input.focus(); // or the game's first Space would press the button again
    return ask(channel.act(action, values));
  }

  async function open(body) {
    location.hash = "run";
    input.focus();
    return (await ask(channel.upload(body))) && shown.key;
  }

  onPress("run-pause", () => ask(channel.act("pause", { paused: !waits(shown) })));
  for (const action of ["step", "back", "audit", "playtest"])
    onPress(`run-${action}`, () => ask(channel.act(action)));
  for (const action of BACK_TO_THE_GAME)
    onPress(`run-${action.replace("_", "-")}`, () => begin(action));
  for (const kind of ["script", "test"]) onPress(`run-${kind}`, () => ask(channel.download(kind)));
  onPress("run-way-back", () => begin("switch", { key: shown.way_back.key }));
  onPress("run-open", () => $("run-file").click());
  $("run-main").addEventListener("change", async ({ target: { value: name } }) => {
    if (!(await ask(channel.act("choose", { name })))) $("run-main").value = shown.name;
  });
  acceptFiles(catalogue, {
    open,
    revise: (body, key) => channel.upload(body, key).then(Boolean, () => false),
    isOpen: (key) => [shown, ...shown.others].some((each) => each.key === key),
  });
  say("run-back", `Back ${catalogue.back_seconds} seconds`);
  say("run-silence", catalogue.why_no_sound);
  return { open: run };
}

/** A replay ends in a pause. */
const waits = ({ paused, goal }) => paused && !goal;

function showWords(state, speed) {
  const { frame, goal, fault, notes, replayable, rebuilt } = state;
  const replaying = goal && `replaying to ${grouped(goal)}`;
  const motion = (fault && "stopped by a fault") || replaying || (waits(state) && "paused");
  say("run-clock", [`Frame ${grouped(frame)}`, motion || speed].filter(Boolean).join(", "));
  say("run-pause", waits(state) ? "Play" : "Pause");
  say("run-fault", fault && `Fault: ${fault}`);
  const offered = replayable ? ` “Replay” gives it your last ${grouped(replayable)} frames.` : "";
  const news = rebuilt && !fault && frame < NEWS_FRAMES ? [`This is a new build.${offered}`] : [];
  say("run-notes", [...news, ...notes].join(" "));
  $("run-replay").classList.toggle("primary", rebuilt && replayable > 0);
  $("run-replay").title = `Start again with your earlier input: ${grouped(replayable)} frames`;
  offer("run-replay", replayable > 0);
  offer("run-pause", !fault);
  offer("run-step", !fault);
  offer("run-back", state.can_go_back);
}

function showPrograms(state, switchTo) {
  const { name, others, choices, fault, way_back: wayBack, can_relax: canRelax } = state;
  say("run-name", name);
  redraw("run-others", others, () =>
    others.map(({ key, name }) =>
      html("button", { title: `Go to ${name}`, onclick: () => switchTo(key) }, name),
    ),
  );
  $("run-choice").hidden = choices.length < 2;
  redraw("run-main", [name, choices], () =>
    options(choices).map((option) => Object.assign(option, { selected: option.value === name })),
  );
  $("run-ways").hidden = !fault || !(wayBack || canRelax);
  $("run-way-back").hidden = !wayBack;
  $("run-relax").hidden = !canRelax;
  say("run-way-back", `Back to ${wayBack?.name}`);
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
