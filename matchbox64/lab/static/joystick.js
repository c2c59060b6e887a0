// The Joystick view. The machines run only as this page asks, a few jiffies at a time.

import { Controls } from "./controls.js";
import { $, hasBit, hex, html, pause, range, redraw, remember, say } from "./dom.js";
import { Input } from "./input.js";
import { DIRECTION_LABELS } from "./keys.js";
import { showMatrix } from "./matrix.js";
import { Channel, recover } from "./server.js";

const JIFFY = 1000 / 60;
const SCENE_JIFFY = 90; // scenes play slowly enough to follow
const LEAST_JIFFIES = 2; // in a request
const PORT_NAMES = { 1: "port 1", 2: "port 2", 3: "both ports" };

export function joystickView(catalogue) {
  const channel = new Channel("joystick");
  let scene = null; // the one on show, which stays until something is pressed
  let steps = []; // of the scene, still to be run
  let clear = false;
  let owed = 0; // jiffies that real time is ahead by
  let running = false;

  const input = new Input({
    view: "joystick-view",
    surface: "machines",
    arrows: "arrow-stick",
    chords: catalogue.chords.upper,
    room: catalogue.max_request_bytes,
    changed: () => scene && begin(null),
    staged: () => Boolean(scene), // or Shift+Tab would wipe it
  });
  const controls = new Controls(catalogue, input);

  function begin(wanted) {
    scene = wanted;
    steps = scene?.steps.flatMap(({ held, jiffies }) => Array(jiffies).fill(held)) ?? [];
    clear = true;
    showChosen(scene);
  }

  function showChosen(chosen) {
    catalogue.scenes.forEach((each, at) => {
      sceneButtons[at].ariaPressed = each === chosen;
    });
  }

  function restart(wanted) {
    input.releaseAll();
    input.focus(); // or Space would press the button again
    begin(wanted);
    run();
  }

  const sceneButtons = catalogue.scenes.map((each) =>
    html("button", { "aria-pressed": false, onclick: () => restart(each) }, each.title),
  );
  $("scenes").append(...sceneButtons);
  $("release").addEventListener("click", () => restart(null));
  remember("ports", sessionStorage);
  $("ports").addEventListener("change", () => scene && begin(null));

  /** A scene has its own ports, and leaves the person's choice alone. */
  async function step(held, jiffies) {
    const clearing = clear;
    const ports = scene?.ports ?? Number($("ports").value);
    clear = false;
    try {
      const asked = { ...held, jiffies, clear: clearing, ports, scene: scene?.title ?? "" };
      const state = await channel.act("run", asked);
      const showing = catalogue.scenes.find(({ title }) => title === state.scene);
      if (!clear) showChosen(showing);
      if (state.watching && !clear) scene = null; // a duplicate of this tab is at the controls
      controls.show(state.held);
      draw(catalogue, state);
      say("explanation", showing?.explanation || state.explanation);
    } catch (error) {
      if (scene || clearing) begin(scene); // there is no telling how far it got
      throw error;
    }
  }

  async function playScene() {
    const [held, jiffies] = steps.length ? [steps.shift(), 1] : [scene.steps.at(-1).held, 0];
    await input.send((own) => step({ ...own, ...held }, jiffies));
    await pause(SCENE_JIFFY);
  }

  async function playLive() {
    const began = performance.now();
    const jiffies = Math.min(Math.max(Math.floor(owed), LEAST_JIFFIES), catalogue.max_jiffies);
    await input.send((held) => step(held, jiffies));
    if (!input.changes.length) await pause(LEAST_JIFFIES * JIFFY - (performance.now() - began));
    owed = Math.max(0, Math.min(owed, jiffies + 1) - jiffies) + (performance.now() - began) / JIFFY;
  }

  async function run() {
    if (running) return;
    running = true;
    while (!$("joystick-view").hidden) {
      say("gamepads", input.pollGamepads());
      try {
        await (scene ? playScene() : playLive());
      } catch (error) {
        if (!(await recover(error))) break;
      }
      if (document.hidden) await new Promise(requestAnimationFrame);
    }
    running = false;
  }

  return { open: run };
}

function draw(catalogue, state) {
  const { stock, closed, unsure, valid } = state;
  for (const side of ["stock", "fixed"]) {
    const screen = $(`${side}-screen`);
    if (screen.src !== state.pictures[side]) screen.src = state.pictures[side];
    screen.alt = state[side].screen.slice(0, 3).join(". ");
    say(`${side}-typed`, state[side].screen[1].replace(/^TYPED: ?/, ""));
  }
  showMatrix("matrix", catalogue, state, valid ? unsure.keys : []);
  say("told", `told: ${PORT_NAMES[state.ports]}`);
  $("fixed").classList.toggle("invalid", !valid);
  $("reader-keys").hidden = !valid;
  $("invalid").hidden = valid;

  const ways = catalogue.directions;
  const register = (name, address, value) => [
    `${name} ${hex(address, 4)}`,
    (bit) => (hasBit(value, bit) ? ["1", ""] : ["0", "closed"]),
  ];
  const result = (name, stick) => [
    name,
    (bit) => {
      if (unsure[stick].includes(ways[bit])) return ["?", "unsure"];
      return closed[stick].includes(ways[bit]) ? ["1", "closed"] : ["0", ""];
    },
  ];
  redraw("stock-bits", [stock.dc00, stock.dc01], () =>
    bitTable(ways, "0 = low", [
      register("Stick 1", 0xdc01, stock.dc01),
      register("Stick 2", 0xdc00, stock.dc00),
    ]),
  );
  redraw("fixed-bits", [closed, unsure], () =>
    bitTable(ways, "? = unsure", [result("Stick 1", "joy1"), result("Stick 2", "joy2")]),
  );

  const listed = (keys) => keys.join(" ") || "none";
  say("stock-keys", listed(stock.believed.keys));
  say("sure-keys", listed(closed.keys.filter((key) => !unsure.keys.includes(key))));
  say("unsure-keys", listed(unsure.keys));
}

function bitTable(ways, note, rows) {
  const bits = range(8).reverse();
  const heading = (bit) =>
    ways[bit]
      ? html("th", { scope: "col", "aria-label": ways[bit] }, DIRECTION_LABELS[ways[bit]])
      : html("td");
  const cell = ([digit, kind]) => html("td", { class: kind }, digit);
  return [
    html("tr", {}, html("td", { class: "hint" }, note), bits.map(heading)),
    ...rows.map(([name, read]) =>
      html("tr", {}, html("th", { scope: "row" }, name), bits.map(read).map(cell)),
    ),
  ];
}
