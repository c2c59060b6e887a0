// What is held, by the computer's keyboard, a gamepad or anything else, and each change of it.

import { $, remember } from "./dom.js";

const NAMED = {
  Backspace: ["DEL"],
  Home: ["HOME"],
  Escape: ["STOP"],
  PageUp: ["CTRL"],
  PageDown: ["COMMODORE"],
  "`": ["LEFT_ARROW"],
};
// These also work the page, so the machine gets them only when no control has the focus.
export const SHARED_KEYS = { " ": ["SPACE"], Enter: ["RETURN"] };
const SHIFTS = { ShiftLeft: ["LSHIFT"], ShiftRight: ["RSHIFT"] };
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const CURSOR = {
  ArrowUp: ["LSHIFT", "CRSR_DOWN"],
  ArrowDown: ["CRSR_DOWN"],
  ArrowLeft: ["LSHIFT", "CRSR_RIGHT"],
  ArrowRight: ["CRSR_RIGHT"],
};
const PAD_BUTTONS = { up: [12], down: [13], left: [14], right: [15], fire: [0, 1, 2, 3] };
const PAD_TILT = 0.5;
const OTHER_BYTES = 256; // of a request, besides what is held
const PAGE = crypto.getRandomValues(new Uint32Array(2)).join(); // a duplicate has its own

/**
 * A switch is a part ("keys", "joy1" or "joy2") and a name. `view` has the keys while it is in
 * sight, and all of them while `surface` has the focus. `arrows` is the list that says what they
 * do. `room` is the most bytes in a request. While `staged()`, Shift alone is left to the page.
 */
export class Input {
  /** Each state that has been held and that the lab has not yet taken, oldest first. */
  changes = [];
  #holders = new Map(); // who is holding, to the switch that they hold
  #count = 0; // of all the changes that there have been
  #clickedList = null;

  constructor({ ownKeys = {}, changed = () => {}, staged = () => false, ...needed }) {
    Object.assign(this, { ownKeys, changed, staged }, needed);
    remember(this.arrows, sessionStorage);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#keyUp(event));
    // After any of these, the browser may never tell of a key's coming up.
    for (const event of ["blur", "hashchange", "contextmenu", "visibilitychange"])
      addEventListener(event, () => this.#liftKeys(() => true));
    this.#takeFocusAfterClicks();
  }

  get held() {
    const held = { keys: [], joy1: [], joy2: [] };
    for (const [part, name] of this.#holders.values()) held[part].push(name);
    return held;
  }

  /** Give `request` what is held, and all that has been. If it fails, they are given again. */
  async send(request) {
    const count = this.#count;
    const answer = await request({ ...this.held, changes: [...this.changes], count, page: PAGE });
    this.changes.splice(0, this.changes.length - (this.#count - count));
    return answer;
  }

  focus() {
    $(this.surface).focus({ preventScroll: true });
  }

  isHeldBy(holder) {
    return this.#holders.has(holder);
  }

  hold(holder, which) {
    if (this.#holders.has(holder)) return;
    this.#holders.set(holder, which);
    this.#noteChange();
  }

  letGo(matches) {
    const holders = [...this.#holders.keys()].filter(matches);
    for (const holder of holders) this.#holders.delete(holder);
    if (holders.length) this.#noteChange();
  }

  releaseAll() {
    this.#holders.clear();
    this.changes.length = 0;
  }

  /** Browsers tell of a gamepad's buttons only when asked. Gives a sentence on what it moves. */
  pollGamepads() {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean).slice(0, 2);
    const sticks = this.#stick === "joy1" ? ["joy1", "joy2"] : ["joy2", "joy1"];
    const closed = new Map();
    pads.forEach((pad, index) => {
      const [x = 0, y = 0] = pad.axes;
      const tilt = { up: -y, down: y, left: -x, right: x, fire: 0 };
      for (const [way, buttons] of Object.entries(PAD_BUTTONS)) {
        if (tilt[way] > PAD_TILT || buttons.some((at) => pad.buttons[at]?.pressed)) {
          closed.set(`pad ${sticks[index]} ${way}`, [sticks[index], way]);
        }
      }
    });
    this.letGo((holder) => holder.startsWith("pad ") && !closed.has(holder));
    for (const [holder, which] of closed) this.hold(holder, which);
    return pads.length ? `The gamepad is stick ${sticks[0].at(-1)}.` : "A gamepad works too.";
  }

  get #stick() {
    return $(this.arrows).value === "joy1" ? "joy1" : "joy2";
  }

  #noteChange() {
    this.changed();
    this.#count++;
    this.changes.push(this.held);
    const size = () => JSON.stringify([this.changes, this.held]).length + OTHER_BYTES;
    while (size() > this.room) this.changes.shift();
  }

  #keyDown(event) {
    const { key, code } = event;
    if (this.#leftList(event) && key === "Escape") return;
    const target = document.activeElement;
    const altered = event.ctrlKey || event.metaKey || event.altKey;
    const shortcut = altered && !event.getModifierState("AltGraph");
    if ($(this.view).hidden || shortcut || event.defaultPrevented) return;
    if (target.matches("select, .scrolls, dialog *")) return;
    const way = this.#wayFor(event);
    const chord = this.#chordFor(event, target.matches(`body, #${this.surface}`));
    if ((!way && !chord) || (code in SHIFTS && this.staged())) return;
    event.preventDefault();
    if (event.repeat) return;
    if (way) return this.hold(`key ${code}`, [this.#stick, way]);

    const [name, shift] = [...chord].reverse();
    if (key.length === 1 && key !== " ") this.#clearShiftFor(shift);
    if (shift) this.hold(`shift ${code}`, ["keys", shift]); // first, so no scan sees the bare key
    this.hold(`key ${code}`, ["keys", name]);
  }

  /** A list that is shut with no choice made keeps the focus. While open, it hides its keys. */
  #leftList({ key, target }) {
    if (!target.matches?.(`#${this.view} select`) || key === "Tab" || key === "Shift") return false;
    if (key !== "Escape" && target !== this.#clickedList) return false;
    this.focus();
    return true;
  }

  /** A character says for itself whether it needs SHIFT, whatever it took to type it here. */
  #clearShiftFor(shift) {
    if (!shift) this.#liftKeys((code) => this.#holders.has(`shift ${code}`));
    this.#liftKeys((code) => code in SHIFTS);
  }

  /** A Mac does not tell of keys that come up while Command is down. */
  #keyUp({ key, code, target }) {
    if (key === "Escape") this.#leftList({ key, target });
    this.#liftKeys((each) => each === code || key === "Meta");
  }

  #liftKeys(matches) {
    for (const kind of ["key ", "shift "])
      this.letGo((holder) => holder.startsWith(kind) && matches(holder.slice(kind.length)));
  }

  #wayFor({ key, code }) {
    if (key === "]" || code === "Numpad0") return "fire";
    return $(this.arrows).value === "cursor" ? undefined : ARROWS[key];
  }

  #chordFor({ key, code }, unshared) {
    const shared = unshared ? (SHARED_KEYS[key] ?? SHIFTS[code] ?? this.ownKeys[key]) : undefined;
    const digit = code.match(/^Digit(.)/)?.slice(1); // for a keyboard with accents on that row
    return shared ?? NAMED[key] ?? CURSOR[key] ?? this.chords[key] ?? digit;
  }

  /** Otherwise a list just picked from would keep the arrows, and a button just clicked, Space. */
  #takeFocusAfterClicks() {
    let pointing = false;
    addEventListener("pointerdown", ({ target }) => {
      [pointing, this.#clickedList] = [true, target.closest?.("select")];
    });
    addEventListener("focusout", ({ target }) => {
      if (target === this.#clickedList) this.#clickedList = null;
    });
    addEventListener("keydown", () => (pointing = false));
    const drop = () => pointing && document.activeElement.blur();
    $(this.view).addEventListener("change", drop);
    for (const part of [$(this.view), document.querySelector("nav")])
      part.addEventListener("click", ({ target }) => target.closest("a, button") && drop());
  }
}
