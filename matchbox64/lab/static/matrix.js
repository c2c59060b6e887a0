// The 8 x 8 matrix: port A's lines across, port B's down, and a key wherever two cross.

import { $, hasBit, range, redraw, svg } from "./dom.js";
import { DIRECTION_LABELS, keyLabel } from "./keys.js";

const rowY = (line) => 70 + line * 35;
const columnX = (line) => 88 + line * 45;
const [LEFT, TOP, RIGHT, BOTTOM] = [62, 46, 448, 352];

/** `unsure` names the keys to mark with a query. */
export function showMatrix(id, catalogue, { held, low, low_by_stick: byStick }, unsure = []) {
  redraw(id, { held, unsure, low, byStick }, (wiring) => drawMatrix(catalogue, wiring));
  $(id).ariaLabel = describeMatrix(low);
}

function drawMatrix({ keys, directions }, { held, unsure, low, byStick }) {
  const level = (port, line) => {
    if (hasBit(byStick[port], line)) return "stick";
    return hasBit(low[port], line) ? "scan" : "high";
  };
  const text = (x, y, kind, words) => svg("text", { x, y, class: kind }, words);

  const wire = (port, line, from, to) =>
    svg("path", {
      d: `M${from} L${to}`,
      class: `wire ${level(port, line)}`,
      "data-line": `P${port.toUpperCase()}${line}`,
    });
  const reading = (port, line, x, y) =>
    text(x, y, `level ${level(port, line)}`, hasBit(low[port], line) ? "0" : "1");
  const contact = (stick, line, x, y) => {
    const way = directions[line];
    if (!way) return [];
    const closed = held[stick].includes(way) ? "closed" : "";
    return svg(
      "g",
      { class: `switch contact ${closed}` },
      svg("circle", { cx: x, cy: y, r: 14 }),
      text(x, y, "", DIRECTION_LABELS[way]),
    );
  };
  const key = (name, code) => {
    const [x, y] = [columnX(code % 8), rowY(code >> 3)];
    const doubted = unsure.includes(name);
    const label = keyLabel(name) + (doubted ? "?" : "");
    const kinds = [
      held.keys.includes(name) && "closed",
      label.length > 2 && "long",
      doubted && "unsure",
    ];
    return svg(
      "g",
      { class: `switch ${kinds.filter(Boolean).join(" ")}` },
      svg("rect", { x: x - 16, y: y - 11, width: 32, height: 22, rx: 5 }),
      text(x, y, "", label),
    );
  };

  const lines = range(8);
  return [
    lines.map((line) => [
      wire("a", line, [LEFT, rowY(line)], [directions[line] ? RIGHT : RIGHT - 22, rowY(line)]),
      wire(
        "b",
        line,
        [columnX(line), TOP],
        [columnX(line), directions[line] ? BOTTOM : BOTTOM - 18],
      ),
      text(20, rowY(line), "line-name", `PA${line}`),
      reading("a", line, 51, rowY(line)),
      text(columnX(line), 12, "line-name", `PB${line}`),
      reading("b", line, columnX(line), 33),
    ]),
    keys.map(key),
    lines.map((line) => [
      contact("joy2", line, RIGHT + 14, rowY(line)),
      contact("joy1", line, columnX(line), BOTTOM + 14),
    ]),
    text(RIGHT + 14, 40, "stick-name", "Stick 2"),
    text(36, BOTTOM + 14, "stick-name", "Stick 1"),
  ].flat(3);
}

function describeMatrix(low) {
  const names = (port) =>
    range(8)
      .filter((line) => hasBit(low[port], line))
      .map((line) => `P${port.toUpperCase()}${line}`);
  return `The key matrix. Low lines: ${[...names("a"), ...names("b")].join(", ") || "none"}.`;
}
