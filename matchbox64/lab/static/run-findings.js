// Beside the Run view's picture, while there are any: a build's error, an audit and a playtest.

import { $, html, offer, redraw, say } from "./dom.js";

export class Findings {
  /** The name of the playtest whose pictures are here. */
  playtest = "";
  #verdict = "";

  /** `visit(place)` puts the machine where a picture was taken. */
  constructor(visit) {
    this.visit = visit;
  }

  show({ build_error: error, audit, playtest }) {
    reveal("run-build", error);
    say("run-build-error", error);
    reveal("run-mixups", audit);
    say("run-verdict", audit?.verdict ?? "");
    say("run-report", audit?.report ?? "");
    offer("run-audit", !audit || audit.done);
    reveal("run-playtested", playtest);
    offer("run-playtest", !playtest || playtest.done);
    if (playtest) this.#showPlaytest(playtest);
  }

  #showPlaytest({ done, stopping, share, name, found }) {
    $("run-progress").hidden = $("run-stop-playtest").hidden = done;
    offer("run-stop-playtest", !stopping);
    if (share === null) $("run-progress").removeAttribute("value");
    else $("run-progress").value = share;
    if (found) this.#verdict = found.verdict;
    const playing = stopping || share === 1 ? "Gathering what it found…" : "Playing a copy…";
    say("run-outcome", name ? `${this.#verdict}${done ? "" : " Measuring…"}` : playing);
    if (name && !found) return;
    this.playtest = name;
    say("run-reach", found?.reach ?? "");
    redraw("run-places", name, () =>
      (found?.places ?? []).map(({ title, words, picture }, at) =>
        html(
          "button",
          { class: at < found.faults ? "fault" : "", onclick: () => this.visit(at) },
          html("img", { src: `data:image/png;base64,${picture}`, alt: "" }),
          html("span", {}, html("b", {}, title), " ", words),
        ),
      ),
    );
  }
}

/** On a narrow screen it is below the picture, so it is brought into view. */
function reveal(id, wanted) {
  if ($(id).hidden !== Boolean(wanted)) return;
  $(id).hidden = !wanted;
  if (wanted) $(id).scrollIntoView({ block: "nearest" });
}
