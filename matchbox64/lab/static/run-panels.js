// Beside the Run view's picture: the 64K, and where the frame's time goes.

import { $, bytesOf, grouped, hex, html, range, redraw, say } from "./dom.js";
import { pointAtBytes } from "./pointing.js";

const PAGE = 256; // bytes, and one row of the map
const UNMEASURED = "Unmeasured"; // which it stays, for as long as no frame has run
const FRAME_WIDTH = 16; // pixels, in the picture of the raster
const FLAG_LINES = 24; // of red, at the top of a frame that overran
const ACCESSES = ["read", "executed", "written"]; // each is drawn over the one before

const colour = (name) => getComputedStyle($("run-view")).getPropertyValue(`--${name}`);
const swatch = (name) => html("i", { class: "swatch", "--swatch": `var(--${name})` });
const title = ({ name, size, spans }) => `${hex(spans[0][0], 4)} ${name}: ${grouped(size)}`;
const keyOf = ({ name, kind }) => `${kind} ${name}`;

export class SurveyPanels {
  constructor(markBits) {
    this.markBits = markBits;
    $("run-region").addEventListener("change", () => this.#drawMap());
    pointAtBytes($("run-bytes"), PAGE, (address) => this.#point(address));
  }

  /** With no survey, there has been no frame to measure yet. */
  show(survey) {
    this.survey = survey;
    this.#listRegions();
    this.#drawMap();
    if (!$("run-memory").matches(".pointed")) this.#sayUsed();
    say("run-free", survey?.budget.free ?? "");
    showTime(survey);
  }

  /** The free blocks come first, since a playtest's may lie over what an unpacker has used. */
  get #regions() {
    return this.survey ? [...this.survey.budget.blocks, ...this.survey.regions] : [];
  }

  get #kinds() {
    return this.survey ? [...this.survey.kinds, "free"] : [];
  }

  #sayUsed() {
    say("run-used", this.survey ? `${grouped(this.survey.used)} bytes` : UNMEASURED);
  }

  #listRegions() {
    redraw("run-kinds", this.#kinds, (kinds) =>
      [...kinds, ...ACCESSES].map((name) => html("li", {}, swatch(name), name)),
    );
    const list = $("run-region");
    if (list === document.activeElement) return; // it would shut in the person's hand
    const chosen = list.value;
    const choices = this.#regions.map((region) => [title(region), keyOf(region)]);
    redraw("run-region", [["Pick out a region", ""], ...choices], (all) =>
      all.map(([words, key]) => new Option(words, key, false, key === chosen)),
    );
  }

  #drawMap() {
    const map = $("run-map").getContext("2d");
    const fill = (start, size) => {
      for (let at = start, end = start + size; at < end; at += PAGE - (at % PAGE))
        map.fillRect(at % PAGE, Math.floor(at / PAGE), end - at, 1);
    };
    map.clearRect(0, 0, PAGE, PAGE);
    if (!this.survey) return;
    for (const kind of this.#kinds) {
      map.fillStyle = colour(kind);
      for (const region of this.#regions.filter((each) => each.kind === kind))
        for (const span of region.spans) fill(...span);
    }
    const picked = this.#regions.find((region) => keyOf(region) === $("run-region").value);
    map.fillStyle = colour("picked");
    for (const span of picked?.spans ?? []) fill(...span);
    const marks = bytesOf(this.survey.marks);
    for (const access of ACCESSES) {
      const bit = this.markBits[access];
      map.fillStyle = colour(access);
      for (let address = 0; address < marks.length; address++) {
        const start = address;
        while (marks[address] & bit) address++;
        if (address > start) fill(start, address - start);
      }
    }
  }

  #point(address) {
    $("run-memory").classList.toggle("pointed", address !== null);
    if (address === null) return this.#sayUsed();
    const holds = ([start, size]) => start <= address && address < start + size;
    const owner = this.#regions.find(({ spans }) => spans.some(holds));
    const name = owner?.kind === "free" ? "free" : owner?.name;
    say("run-used", `${hex(address, 4)} ${name ?? "unused"}`);
  }
}

function showTime(survey) {
  const { frames = 0, routines = [], lines = [], stolen } = survey?.time ?? {};
  const first = frames > 1 ? `Frames ${grouped(survey.frame - frames + 1)} to` : "Frame";
  say("run-measured", frames ? `${first} ${grouped(survey.frame)}` : UNMEASURED);
  say("run-overruns", survey?.budget.timing ?? "");

  const row = ({ name, share, mean, worst }, key) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", title: name }, swatch(key), name),
      [`${(100 * share).toFixed(1)}%`, grouped(mean), worst ? grouped(worst) : ""].map((figure) =>
        html("td", {}, figure),
      ),
    );
  $("run-routines").replaceChildren(
    ...routines.map((routine, at) => row(routine, `routine-${at}`)),
    ...(frames ? [row({ ...stolen, name: "Taken by the VIC" }, "card")] : []),
  );

  const canvas = $("run-raster");
  [canvas.width, canvas.height] = [FRAME_WIDTH * lines.length || 1, lines[0]?.length ?? 1];
  const raster = canvas.getContext("2d");
  const colours = range(routines.length + 1).map((at) => colour(`routine-${at}`));
  lines.forEach((frame, x) => {
    for (let top = 0, y = 1; y <= frame.length; y++) {
      if (frame[y] === frame[top]) continue;
      raster.fillStyle = colours[frame[top]];
      raster.fillRect(x * FRAME_WIDTH, top, FRAME_WIDTH, y - top);
      top = y;
    }
  });
  raster.fillStyle = colour("red");
  for (const frame of survey?.overran ?? [])
    raster.fillRect((frame - 1 - survey.frame + frames) * FRAME_WIDTH, 0, FRAME_WIDTH, FLAG_LINES);
}
