// The Learn view. It draws the state that the server sends, and decides nothing about a game.

import { Board } from "./board.js";
import { drawBoxes } from "./boxes.js";
import { drawCurves } from "./curve.js";
import {
  $,
  fillField,
  html,
  offer,
  onPress,
  options,
  optionUnless,
  pause,
  redraw,
  say,
} from "./dom.js";
import { questioner } from "./question.js";
import { replayer } from "./replay.js";
import { Mirror, showProblem } from "./server.js";

const REPLY_DELAY = 450; // so that the two moves can be told apart
const POLL_TIME = 150;
const OPTIONS = ["piles", "take", "misere"];
const SETTINGS = {
  teacher: "opponent",
  "training-side": "side",
  "random-starts": "random_starts",
  beads: "beads",
  rewards: "rewards",
};
const BETWEEN_RUNS = [
  ...["train-one", "train", "use-adversary"],
  ...["forget", "upload-brain", "download-brain", "download-prg"],
];

export function learnView(catalogue) {
  const mirror = new Mirror("learn", show);
  const [replay, showQuestion] = [replayer(), questioner(mirror)];
  const act = (action, values) => mirror.ask(mirror.act(action, values));
  const turnsInHand = new Set(); // those for which a move or a reply is on its way
  let shelf;

  function show(state, settled) {
    drawGame(state, board);
    drawLearner(state, replay);
    if (settled) {
      fillFields(state);
      showQuestion(state.question);
      shelf = state.learner?.shelf.number;
    }
    const { turn, waiting_for: waitingFor } = state.table;
    if (waitingFor === "computer") {
      takeTurn(turn, async () => {
        await pause(REPLY_DELAY);
        await mirror.follow(mirror.act("reply", { turn }));
      });
    }
    if (state.learner?.run) mirror.lookIn(POLL_TIME);
  }

  /** One request at a time. If it fails, the turn is there to be taken again. */
  async function takeTurn(turn, request) {
    if (turnsInHand.has(turn)) return;
    turnsInHand.add(turn);
    await request();
    turnsInHand.delete(turn);
  }

  const board = new Board((move) => {
    const { turn } = mirror.state.table;
    takeTurn(turn, () => act("move", { turn, move }));
  });

  const onChange = (ids, handler) => ids.forEach((id) => $(id).addEventListener("change", handler));
  const newGame = () => act("new_game", { side: Number($("side").value) });
  const train = (games) => act("train", { games, on: $("place").value });
  const once =
    (handler) =>
    ({ detail }) =>
      detail < 2 && handler(); // a double click is one run

  $("game").append(...options(catalogue.games));
  $("preset").append(...options(catalogue.presets));
  $("teacher").append(...options(catalogue.opponents));
  $("training-side").append(...options(catalogue.sides));

  onChange(["game", ...OPTIONS], () =>
    act("choose_game", {
      name: $("game").value,
      piles: $("piles").value,
      take: Number($("take").value),
      misere: $("misere").checked,
    }),
  );
  onChange(["opponent"], () => act("choose_opponent", { name: $("opponent").value }));
  onChange(["side"], newGame);
  onChange(["learns"], () => act("let_it_learn", { wanted: $("learns").checked }));
  onChange(["values"], () => act("show_values", { wanted: $("values").checked }));
  onChange(["preset"], () => act("use_preset", { name: $("preset").value }));
  onChange(["seed"], () => act("configure", { seed: Number($("seed").value) }));
  onChange(Object.keys(SETTINGS), ({ target: { id, type, checked, value } }) =>
    act("configure", { [SETTINGS[id]]: type === "checkbox" ? checked : value }),
  );
  onChange(["brain-file"], ({ target }) => {
    const [file] = target.files;
    const limit = catalogue.max_upload_bytes;
    if (file?.size > limit)
      showProblem(`Sorry: ${file.name} is over the limit of ${limit / 1024}K for a brain.`);
    else if (file) mirror.ask(mirror.upload(file, file.name));
    target.value = "";
  });

  onPress("new-game", newGame);
  onPress("train-one", () => train("1"));
  onPress(
    "train",
    once(() => train($("games").value)),
  );
  onPress(
    "train-goal",
    once(() => act("train_until_unbeatable", { on: $("place").value })),
  );
  onPress("use-adversary", () => {
    $("train-goal").focus(); // this button is about to go
    act("configure", { opponent: "adversary" });
  });
  onPress("stop", () => act("stop"));
  onPress("forget", () => act("forget"));
  onPress("shelf-back", () => act("turn_to", { shelf: --shelf }));
  onPress("shelf-on", () => act("turn_to", { shelf: ++shelf }));
  onPress("upload-brain", () => $("brain-file").click());
  onPress("download-brain", () => mirror.ask(mirror.download("brain")));
  onPress("download-prg", () => mirror.ask(mirror.download("prg")));
  $("games").addEventListener("keydown", ({ key }) => key === "Enter" && $("train").click());

  return { open: () => mirror.lookIn(0) };
}

function fillFields(state) {
  const { game, opponent, opponents, barred, side, sides, learns, learner } = state;
  redraw("side", sides, () => sides.map((name, at) => new Option(name, at)));
  redraw("opponent", [opponents, barred], () =>
    Object.entries(opponents)
      .filter(([, names]) => names.length)
      .map(([label, names]) =>
        html(
          "optgroup",
          { label },
          names.map((name) => optionUnless(barred[name], name)),
        ),
      ),
  );

  const fields = { game: game.name, opponent, side, learns, values: state.shows_values };
  if ("piles" in game) fields.piles = game.piles;
  if ("take" in game) fields.take = game.take ?? 0;
  if ("misere" in game) fields.misere = game.misere;
  if (learner) {
    for (const [id, name] of Object.entries(SETTINGS)) fields[id] = learner.settings[name];
    Object.assign(fields, { preset: learner.preset, seed: learner.seed });
  }
  for (const [id, value] of Object.entries(fields)) fillField(id, value);
}

function drawGame({ game, table, learner, unbeatable, stand_in: standIn }, board) {
  for (const id of OPTIONS) $(id).parentElement.hidden = !(id in game);
  $("options").hidden = !OPTIONS.some((id) => id in game);
  $("learns").parentElement.hidden = !learner;
  $("learns").disabled = unbeatable;
  $("best-moves").hidden = !unbeatable;
  say("stand-in", standIn);
  board.show(table);
  say("status", table.status);
  say("goal", table.goal);
  say("scale", table.scale && `Values for you: ${table.scale}. ★ marks the highest.`);
  say("history", table.history.length ? `Moves: ${table.history.join(", ")}` : "");
}

function drawLearner({ learner, sides }, replay) {
  for (const id of ["school", "lesson", "brain", "setup", "shelf"]) $(id).hidden = !learner;
  if (!learner) return;
  const { run, shelf, lesson } = learner;

  say("learner-title", learner.title);
  say("facts", learner.facts);
  say("news", run ? run.news : learner.news);
  $("news").ariaLive = run ? "off" : "polite";
  redraw("verdicts", [Boolean(run), learner.verdicts], () =>
    run
      ? [html("span", { class: "badge" }, "Training…")]
      : learner.verdicts.map((each) => badge(each, replay)),
  );
  redraw("curves", [learner.curve, sides], () => drawCurves(learner.curve, sides));

  redraw("place", learner.places, (places) =>
    places.map((place) => new Option(`the ${place}`, place)),
  );
  if (run?.share === null) $("progress").removeAttribute("value");
  else $("progress").value = run?.share ?? 0;
  for (const id of BETWEEN_RUNS) offer(id, !run);
  offer("train-goal", !run && !learner.hopeless);
  offer("stop", run && !run.stopping);
  $("settings").disabled = Boolean(run);
  $("seed").disabled = learner.games > 0;
  for (const id of ["preset", "beads", "rewards"]) $(id).parentElement.hidden = !learner.has_beads;
  $("random-starts").parentElement.hidden = !learner.has_random_starts;
  $("beads-kept").hidden = !(learner.has_beads && learner.games);
  say("outlook", learner.outlook);
  $("two-ways").hidden = !learner.has_beads;
  $("advice").hidden = !learner.needs_adversary;
  $("download-prg").hidden = !learner.has_prg;

  say("shelf-key", shelf.key);
  offer("shelf-back", shelf.number > 0);
  offer("shelf-on", shelf.more);
  redraw("shelf-boxes", shelf.boxes, (boxes) => drawBoxes(boxes, "best"));
  $("lesson-hint").hidden = Boolean(lesson);
  say("lesson-title", lesson?.title ?? "Its next game");
  redraw("lesson-boxes", lesson, () => (lesson ? drawBoxes(lesson.boxes, lesson.word) : []));
}

function badge(verdict, replay) {
  const { side } = verdict;
  if (verdict.replay) {
    return html(
      "button",
      { class: "badge beatable", onclick: () => replay(verdict) },
      `✗ Beatable ${side}: show how`,
    );
  }
  const words = { unbeatable: `✓ Unbeatable ${side}`, lost: `Perfect play beats anyone ${side}` };
  return html("span", { class: `badge ${verdict.verdict}` }, words[verdict.verdict]);
}
