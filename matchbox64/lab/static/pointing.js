// Pointing at one byte of a map: by mouse, by touch, or with the arrows once Tab has reached it.

import { ARROWS, html } from "./dom.js";

const STRIDE = 16; // bytes, with Shift

/** `map` shows `side` rows of `side` bytes. `name` is given an address, or null for none. */
export function pointAtBytes(map, side, name) {
  const cursor = html("i", { class: "byte-cursor", "--side": side });
  const within = (cell) => Math.max(0, Math.min(side - 1, Math.floor(cell)));
  let [column, row] = [0, 0];

  function point(across, down) {
    [column, row] = [within(across), within(down)];
    cursor.style.setProperty("--column", column);
    cursor.style.setProperty("--row", row);
    name(row * side + column);
  }

  function follow({ clientX, clientY }) {
    const box = map.getBoundingClientRect();
    point((side * (clientX - box.x)) / box.width, (side * (clientY - box.y)) / box.height);
  }

  map.append(cursor);
  for (const event of ["pointermove", "pointerdown"]) map.addEventListener(event, follow);
  map.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || name(null));
  map.addEventListener("mousedown", (event) => event.preventDefault()); // a game keeps the arrows
  map.addEventListener("focus", () => point(column, row));
  map.addEventListener("blur", () => name(null));
  map.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key].map((way) => way * (event.shiftKey ? STRIDE : 1));
    point(column + across, row + down);
  });
}
