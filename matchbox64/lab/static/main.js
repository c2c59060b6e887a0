// Opens the tab, and shows the view that the address names.

import { $ } from "./dom.js";
import { joystickView } from "./joystick.js";
import { learnView } from "./learn.js";
import { memoryView } from "./memory.js";
import { runView } from "./run.js";
import { openTab, report, showProblem } from "./server.js";

function start(catalogue) {
  const views = {
    run: runView(catalogue),
    joystick: joystickView(catalogue),
    learn: learnView(catalogue),
    memory: memoryView(catalogue),
  };
  const show = () => {
    const named = location.hash.slice(1);
    const wanted = Object.hasOwn(views, named) ? named : "run";
    for (const name of Object.keys(views)) {
      $(`${name}-view`).hidden = name !== wanted;
      document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === wanted ? "page" : null;
    }
    showProblem("");
    views[wanted].open();
  };
  addEventListener("hashchange", show);
  show();
}

$("problem-close").addEventListener("click", () => showProblem(""));
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || $("problem").hidden) return;
  event.preventDefault(); // so that it is not also STOP
  showProblem("");
});
openTab().then(start, report);
