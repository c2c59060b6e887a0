// The Memory view: a learner on the 6502, stepped from here, and the bytes that each step touched.

import {
  $,
  bytesOf,
  fillField,
  grouped,
  hex,
  html,
  onPress,
  optionUnless,
  pause,
  redraw,
  say,
} from "./dom.js";
import { addressesOf, MemoryMap } from "./map.js";
import { questioner } from "./question.js";
import { Mirror } from "./server.js";

const STEP_TIME = { slice: 140, game: 200, burst: 50 };
const COUNTED = ["executed", "read", "written"];

export function memoryView(catalogue) {
  const mirror = new Mirror("memory", show);
  const map = new MemoryMap(catalogue.marks);
  const showQuestion = questioner(mirror);
  let laidOut;
  let wanted = false,
    running = false;

  function show(state, settled) {
    const pairing = `${state.learner} at ${state.game}`;
    const fading = running && pairing === laidOut;
    if (pairing !== laidOut) map.layOut(state.regions, `${grouped(state.free)} free`);
    laidOut = pairing;
    if (settled) {
      fillField("pairing", pairing);
      showQuestion(state.question);
    }
    light(state, fading);
  }

  function light(state, fading) {
    const marks = bytesOf(state.marks);
    const kinds = [...$("mark-choices").querySelectorAll(":checked")].map(({ value }) => value);
    map.light(marks, kinds, fading && !matchMedia("(prefers-reduced-motion)").matches);
    drawFigures(state, marks, catalogue.marks);
  }

  const step = () => mirror.act("step", { size: $("speed").value });

  async function run(on) {
    wanted = on;
    say("memory-run", wanted ? "Pause" : "Train");
    if (running) return;
    running = true;
    try {
      while (wanted && !$("memory-view").hidden) {
        const [goOn] = await Promise.all([
          mirror.follow(step()),
          pause(STEP_TIME[$("speed").value]),
        ]);
        if (!goOn) break;
        await new Promise(requestAnimationFrame); // which waits while the tab is out of sight
      }
    } finally {
      running = wanted = false;
      say("memory-run", "Train");
    }
  }

  function askOfPairing(action) {
    const [learner, game] = $("pairing").value.split(" at ");
    mirror.ask(mirror.act(action, { game, learner }));
  }

  for (const [game, learners] of Object.entries(catalogue.misfits)) {
    for (const [learner, whyNot] of Object.entries(learners))
      $("pairing").append(optionUnless(whyNot, `${learner} at ${game}`));
  }
  onPress("memory-run", () => run(!wanted));
  onPress("memory-step", () => {
    run(false);
    mirror.ask(step());
  });
  onPress("memory-reset", () => {
    run(false);
    askOfPairing("load");
  });
  $("pairing").addEventListener("change", () => askOfPairing("choose"));
  for (const id of ["mark-choices", "every-region"])
    $(id).addEventListener("change", () => light(mirror.state, false));

  return { open: () => mirror.lookIn(0) };
}

function drawFigures(state, marks, markBits) {
  const { used, budget, regions } = state;
  say("memory-used", `${grouped(used)} of ${grouped(budget)} bytes used`);
  Object.assign($("memory-meter"), { max: budget, value: used });
  say("memory-tally", state.tally);
  say("memory-place", `${grouped(state.cycles)} cycles${state.place && `, now in ${state.place}`}`);
  say(
    "memory-method",
    `Peak stack ${state.peak_stack}, zero page ${state.zero_page}. Run, read and written count the bytes of the latest step. The regions were measured as ${state.run}.`,
  );

  const isSmall = (region) => !region.notable && !$("every-region").checked;
  const small = regions.filter(isSmall);
  const rest = {
    name: `${small.length} smaller`,
    kind: "several",
    spans: small.flatMap(({ spans }) => spans),
  };
  const rows = [
    ...regions.filter((region) => !isSmall(region)),
    ...(small.length ? [rest] : []),
  ].map((region) => {
    const addresses = addressesOf(region);
    const counts = COUNTED.map(
      (kind) => addresses.filter((address) => marks[address] & markBits[kind]).length,
    );
    return { ...region, size: addresses.length, counts };
  });
  redraw("region-rows", rows, () =>
    rows.map(({ name, kind, address, size, counts }) =>
      html(
        "tr",
        {},
        html(
          "th",
          { scope: "row" },
          html("i", { class: "swatch", "--swatch": `var(--${kind})` }),
          name,
        ),
        html("td", { class: "kind" }, kind),
        html("td", { class: "address" }, address === undefined ? "" : hex(address, 4)),
        html("td", {}, grouped(size)),
        counts.map((count, at) =>
          html("td", { class: count ? `lit ${COUNTED[at]}` : "" }, count ? grouped(count) : "·"),
        ),
      ),
    ),
  );
}
