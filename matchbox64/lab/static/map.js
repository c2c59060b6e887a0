// The 16K as a square, a cell for each byte: regions underneath, and accesses glowing on top.

import { $, hex, html, range, say, svg } from "./dom.js";
import { pointAtBytes } from "./pointing.js";

const SIDE = 128; // bytes
const CELL = 8; // pixels
const LABEL_HEIGHT = 4.2; // per cent of the map; memory.css sizes the type to suit
const AFTERGLOW = 0.55;

// Each kind of access has a shape as well as a colour: a bar, a dot and a block.
const SHAPES = { executed: [0, 2, CELL, 4], read: [2, 2, 4, 4], written: [0, 0, CELL, CELL] };

const colour = (name) => getComputedStyle($("map")).getPropertyValue(`--${name}`);
const corner = (address) => [(address % SIDE) * CELL, Math.floor(address / SIDE) * CELL];

export const addressesOf = ({ spans }) =>
  spans.flatMap(([start, size]) => range(size).map((at) => start + at));

export class MemoryMap {
  constructor(markBits) {
    this.markBits = markBits;
    [this.ground, this.glow] = ["map-regions", "map-marks"].map((id) => {
      $(id).width = $(id).height = SIDE * CELL;
      return $(id).getContext("2d");
    });
    $("map-addresses").append(
      ...range(8).map((at) => html("span", {}, hex((at * SIDE * SIDE) / 8, 4))),
    );
    pointAtBytes($("map"), SIDE, (address) => {
      const name = this.owners?.[address]?.name ?? "free";
      say("pointed", address === null ? "" : `${hex(address, 4)} ${name}`);
    });
  }

  layOut(regions, free) {
    say("pointed", "");
    this.owners = Array(SIDE * SIDE).fill(null);
    for (const region of regions)
      for (const address of addressesOf(region)) this.owners[address] = region;
    const kinds = Object.fromEntries(regions.map(({ kind }) => [kind, colour(kind)]));
    const [nothing, edge] = [colour("free"), colour("edge")];
    this.owners.forEach((owner, address) => {
      const [x, y] = corner(address);
      this.ground.fillStyle = owner ? kinds[owner.kind] : nothing;
      this.ground.fillRect(x, y, CELL, CELL);
      this.ground.fillStyle = edge;
      if (y && owner !== this.owners[address - SIDE]) this.ground.fillRect(x, y, CELL, 1);
      if (x && owner !== this.owners[address - 1]) this.ground.fillRect(x, y, 1, CELL);
    });
    const end = this.owners.findLastIndex(Boolean) + 1;
    const named = regions.filter(({ notable }) => notable);
    const spare = { name: free, spans: [[end, SIDE * SIDE - end]] };
    $("map-labels").replaceChildren(...labels([...named, spare]));
  }

  /** With `fading`, what was lit before dims instead of going out. */
  light(marks, kinds, fading) {
    const { glow } = this;
    glow.globalCompositeOperation = "destination-in";
    glow.fillStyle = `rgba(0, 0, 0, ${fading ? AFTERGLOW : 0})`;
    glow.fillRect(0, 0, SIDE * CELL, SIDE * CELL);
    glow.globalCompositeOperation = "source-over";
    for (const [kind, [left, top, width, height]] of Object.entries(SHAPES)) {
      if (!kinds.includes(kind)) continue;
      glow.fillStyle = colour(kind);
      marks.forEach((mark, address) => {
        if (!(mark & this.markBits[kind])) return;
        const [x, y] = corner(address);
        glow.fillRect(x + left, y + top, width, height);
      });
    }
  }
}

/** Names beside the map, each with a line to its region. Those that would overlap move down. */
function labels(regions) {
  const middleOfLongest = ({ spans }) => {
    const [start, size] = spans.reduce((best, span) => (span[1] > best[1] ? span : best));
    return (100 * (start + size / 2)) / SIDE / SIDE;
  };
  let y = -LABEL_HEIGHT / 2;
  const placed = regions.map((region) => {
    const middle = middleOfLongest(region);
    y = Math.max(middle, y + LABEL_HEIGHT);
    return { name: region.name.split("/").at(-1), middle, y };
  });
  return [
    svg(
      "svg",
      { viewBox: "0 0 1 100", preserveAspectRatio: "none" },
      placed.map(({ middle, y }) => svg("path", { d: `M0 ${middle}H0.15L0.8 ${y}H0.9` })),
    ),
    ...placed.map(({ name, y }) => html("span", { "--y": `${y}%` }, name)),
  ];
}
