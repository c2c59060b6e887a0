// The Joystick view's on-screen keys and sticks.

import { $, arrowsMoveWithin, html } from "./dom.js";
import { SHARED_KEYS } from "./input.js";
import { DIRECTION_LABELS, KEYBOARD, keyLabel, spokenKey } from "./keys.js";

export class Controls {
  #buttons = [];

  constructor({ directions }, input) {
    this.input = input;
    $("keyboard").append(
      ...KEYBOARD.map((row) =>
        html(
          "div",
          {},
          row.map((name) => this.#button("keys", name, keyLabel(name), spokenKey(name))),
        ),
      ),
    );
    for (const port of [1, 2]) {
      $(`stick-${port}`).append(
        ...directions.map((way) =>
          this.#button(`joy${port}`, way, DIRECTION_LABELS[way], `Stick ${port} ${way}`),
        ),
      );
    }
    for (const group of ["stick-1", "keyboard", "stick-2"]) {
      $(group).querySelector("button").tabIndex = 0;
      arrowsMoveWithin($(group));
    }
    $("latch").addEventListener("change", () =>
      input.letGo((holder) => holder.startsWith("button ")),
    );
  }

  /** Press the buttons in, to match what the machines were really given. */
  show(held) {
    for (const { button, part, name } of this.#buttons)
      button.ariaPressed = held[part].includes(name);
  }

  #button(part, name, label, description) {
    const { input } = this;
    const holder = `button ${part} ${name}`;
    const release = () => input.letGo((each) => each === holder);
    const press = () => (input.isHeldBy(holder) ? release() : input.hold(holder, [part, name]));
    const lift = () => $("latch").checked || release();
    const activates = ({ key }) => key in SHARED_KEYS;
    const button = html(
      "button",
      {
        "aria-label": description,
        title: description,
        "aria-pressed": false,
        "data-name": name,
        tabindex: -1,
        onpointerdown: (event) => {
          if (event.button) return;
          event.preventDefault(); // so that Space and Enter still reach the machines
          button.setPointerCapture(event.pointerId);
          input.focus();
          press();
        },
        onlostpointercapture: lift,
        oncontextmenu: (event) => event.preventDefault(), // a long touch
        onkeydown: (event) => {
          if (!activates(event)) return;
          event.preventDefault();
          if (!event.repeat) press();
        },
        onkeyup: (event) => {
          if (!activates(event)) return;
          event.preventDefault();
          lift();
        },
        onblur: lift,
        onclick: ({ detail }) => {
          if (detail) return; // otherwise it is from a screen reader, with no press or lift
          press();
          lift();
        },
      },
      label,
    );
    this.#buttons.push({ button, part, name });
    return button;
  }
}
