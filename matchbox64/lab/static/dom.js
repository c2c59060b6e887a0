// Small helpers. Text only ever goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

export const grouped = (number) => number.toLocaleString("en");

export const hex = (number, digits) =>
  "$" + number.toString(16).toUpperCase().padStart(digits, "0");

export const hasBit = (byte, bit) => Boolean((byte >> bit) & 1);

export const range = (length) => [...Array(length).keys()];

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes = {}, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(2));
  return element;
}

/** Unchanged text is left alone, so that a screen reader does not say it again. */
export function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** Unlike a disabled button, an unavailable one keeps the keyboard's focus. */
export function offer(id, available) {
  $(id).setAttribute("aria-disabled", !available);
}

export function onPress(id, handler) {
  $(id).addEventListener("click", (event) => {
    if ($(id).getAttribute("aria-disabled") !== "true") handler(event);
  });
}

const drawnFrom = new WeakMap();

/** Rebuild an element's children, but only if the data behind them has changed. */
export function redraw(id, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get($(id)) === key) return;
  drawnFrom.set($(id), key);
  $(id).replaceChildren(...draw(data));
}

export function options(names) {
  return names.map((name) => new Option(name, name));
}

let typingIn = null;
addEventListener("input", ({ target }) => (typingIn = target), true);
for (const event of ["change", "focusout"]) addEventListener(event, () => (typingIn = null), true);

/** Give a field the lab's value, unless someone is half way through typing another. */
export function fillField(id, value) {
  const [key, wanted] = typeof value === "boolean" ? ["checked", value] : ["value", `${value}`];
  if ($(id) !== typingIn && $(id)[key] !== wanted) $(id)[key] = wanted;
}

/** A list or a tick keeps what was chosen, in that storage of the browser's. */
export function remember(id, storage) {
  const [field, key] = [$(id), `matchbox64-${id}`];
  const property = field.type === "checkbox" ? "checked" : "value";
  if (key in storage) field[property] = JSON.parse(storage[key]);
  field.addEventListener("change", () => storage.setItem(key, JSON.stringify(field[property])));
}

/** An option that is listed, with the reason, even if it cannot be chosen. */
export function optionUnless(whyNot, name) {
  return whyNot
    ? html("option", { value: name, disabled: "" }, `${name} (${whyNot})`)
    : new Option(name, name);
}

/** It closes when the view changes. Left open but hidden, it would block the whole page. */
export function showDialog(dialog) {
  addEventListener("hashchange", () => dialog.close(), { once: true });
  dialog.showModal();
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Make a group of buttons one stop for Tab, with the arrows moving about inside it. */
export function arrowsMoveWithin(group) {
  const buttons = () => [...group.querySelectorAll("button")];
  group.addEventListener("focusin", ({ target }) => {
    for (const button of buttons()) button.tabIndex = button === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    nearest(event.target, buttons(), ...ARROWS[event.key])?.focus();
  });
}

function nearest(from, buttons, across, down) {
  const centre = (button) => {
    const box = button.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  let best,
    least = Infinity;
  for (const button of buttons) {
    const [toX, toY] = centre(button);
    const ahead = (toX - x) * across + (toY - y) * down;
    const aside = Math.abs((toX - x) * down) + Math.abs((toY - y) * across);
    const distance = down ? 10 * ahead + aside : ahead + 50 * aside; // the next row, or this one
    if (ahead > 2 && distance < least) [best, least] = [button, distance];
  }
  return best;
}
