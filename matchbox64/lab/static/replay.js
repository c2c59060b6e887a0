// Plays through the line that beats a learner, leaving the game on the table alone.

import { picture } from "./board.js";
import { $, offer, onPress, say, showDialog } from "./dom.js";

const FRAME_TIME = 1100;

export function replayer() {
  let frames, at, timer;

  function show(wanted, goOn) {
    clearTimeout(timer);
    at = wanted;
    const more = at + 1 < frames.length;
    $("replay-board").replaceChildren(picture(frames[at].board));
    say("replay-caption", frames[at].caption);
    offer("replay-back", at > 0);
    offer("replay-on", more);
    if (goOn && more) timer = setTimeout(show, FRAME_TIME, at + 1, true);
  }

  onPress("replay-back", () => show(at - 1, false));
  onPress("replay-on", () => show(at + 1, false));
  onPress("replay-close", () => $("replay").close());
  $("replay").addEventListener("close", () => clearTimeout(timer));

  return ({ side, replay }) => {
    frames = replay;
    say("replay-title", `How the learner loses ${side}`);
    show(0, true);
    showDialog($("replay"));
  };
}
