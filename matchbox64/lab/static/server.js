// Talking to the lab. This tab's state is kept there, under a name that outlives a reload.

import { $, pause, say } from "./dom.js";
import { keep, keptBrains } from "./kept.js";

const STORED_NAME = "matchbox64-tab";
const PATIENCE = 10_000; // milliseconds, after which an answer is given up for lost
const RETRY_TIME = 400;
const CALM_TIME = 2000; // with no failure, after which any answer shows that all is well
const LOOK_TIME = 2000;
const SILENT = "The lab is not answering. If it has stopped, start `matchbox64 lab` again.";
const UNHEARD = "The lab did not answer, so that may not have been done. This is what it has now.";
const AFRESH = "The lab no longer had this tab, so it has started afresh, with the kept brains.";

let tab, reopening;
let keptVersion = 0;
const unkept = new Set(); // the brains that the person has been told of
let failed = { address: "", at: 0 };

/** The lab has said no, and would say so again. */
class Refusal extends Error {}
/** There is no telling whether the request was carried out. Another may get through. */
class Lost extends Error {}

/** While one kind of request keeps failing, answers to others do not make its message flicker. */
async function post(address, body) {
  try {
    const answer = await exchange(address, body);
    const mended = address === failed.address || performance.now() > failed.at + CALM_TIME;
    if (problemWillPass && mended) showProblem("");
    return answer;
  } catch (error) {
    failed = { address, at: performance.now() };
    throw error;
  }
}

async function exchange(address, body) {
  let response, content;
  try {
    const headers = { "Refuse-Quietly": "1", Kept: keptVersion };
    const signal = AbortSignal.timeout(PATIENCE);
    response = await fetch(address, { method: "POST", body, headers, signal });
    content = await response.arrayBuffer();
  } catch {
    throw new Lost(SILENT);
  }
  const json = () => JSON.parse(new TextDecoder().decode(content));
  const refused = response.headers.get("Refused");
  if (refused === "Gone") throw await reopenTab().then(() => new Lost(AFRESH));
  if (refused === "Too Many Requests") throw new Lost(SILENT);
  if (refused) throw new Refusal(json().error);
  if (!response.ok) throw new Lost(`The lab has failed (${response.status}); see its terminal.`);
  return { headers: response.headers, content, json };
}

async function nameTab() {
  const earlier = new URLSearchParams({ earlier: sessionStorage.getItem(STORED_NAME) ?? "" });
  const catalogue = (await post(`tabs?${earlier}`)).json();
  sessionStorage.setItem(STORED_NAME, catalogue.tab);
  await post(`tabs/${catalogue.tab}/kept`, JSON.stringify(keptBrains()));
  [tab, keptVersion] = [`tabs/${catalogue.tab}`, 0];
  return catalogue;
}

function keepBrains(changes) {
  for (const change of changes) {
    keptVersion = Math.max(keptVersion, change.version);
    const whyNot = keep(change, tab);
    if (!whyNot || unkept.has(change.key)) continue;
    unkept.add(change.key);
    showProblem(`This brain will not outlive the tab, for ${whyNot}.`);
  }
}

function reopenTab() {
  reopening ??= nameTab().finally(() => (reopening = null));
  return reopening;
}

/** Gives the catalogue: the names and limits that the views are built from. */
export async function openTab() {
  addEventListener("pagehide", () => tab && navigator.sendBeacon(`${tab}/leave`));
  for (;;) {
    try {
      return await nameTab();
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      await recover(error);
    }
  }
}

/** A view's requests go one at a time, so its states arrive in the order that they were made. */
export class Channel {
  #last = Promise.resolve();
  #waiting = 0;

  constructor(view) {
    this.view = view;
  }

  /** Gives the view's new state. */
  act(action, values = {}) {
    return this.#send(action, JSON.stringify(values));
  }

  upload(body, name = "") {
    return this.#send(`upload?${new URLSearchParams({ name })}`, body);
  }

  download(kind) {
    return this.#inTurn(async () => {
      const { headers, content } = await post(`${tab}/${this.view}/download/${kind}`);
      const link = document.createElement("a");
      link.download = headers.get("Content-Disposition").split('"')[1];
      link.href = URL.createObjectURL(new Blob([content], { type: headers.get("Content-Type") }));
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    });
  }

  #send(path, body) {
    return this.#inTurn(async () => {
      const state = (await post(`${tab}/${this.view}/${path}`, body)).json();
      keepBrains(state.kept);
      return state;
    });
  }

  #inTurn(request) {
    const result = this.#last.then(request).finally(() => this.#countWaiting(-1));
    this.#countWaiting(1);
    this.#last = result.catch(() => {});
    return result;
  }

  /** The style sheet shows "Working…" over a view that stays busy. */
  #countWaiting(change) {
    this.#waiting += change;
    $(`${this.view}-view`).classList.toggle("busy", this.#waiting > 0);
  }
}

/**
 * Keeps a view the same as the lab's, which must have a `look` action. It looks again while it is
 * in sight, since a request may be carried out late, and a duplicated tab shares the same state.
 *
 * `show(state, settled)` draws. Until `settled`, a later request of the person's is on its way, so
 * their fields are ahead of `state` and must be left alone.
 */
export class Mirror extends Channel {
  #asking = 0;
  #timer;

  constructor(view, show) {
    super(view);
    this.show = show;
    for (const event of ["focus", "visibilitychange"])
      addEventListener(event, () => this.state && this.lookIn(0));
  }

  /** Follow a request of the person's, such as `act(...)`. Gives whether it was carried out. */
  async ask(request) {
    showProblem("");
    $(`${this.view}-view`).ariaBusy = Boolean(++this.#asking);
    const [{ status, value, reason }] = await Promise.allSettled([request]);
    $(`${this.view}-view`).ariaBusy = Boolean(--this.#asking);
    if (value ?? this.state) this.#take(value ?? this.state);
    if (!value) this.lookIn(0);
    if (reason instanceof Lost) showProblem(reason.message === SILENT ? UNHEARD : reason.message);
    else if (reason) report(reason);
    return status === "fulfilled";
  }

  /** Follow a request that the page makes by itself. Gives false if it was refused. */
  async follow(request) {
    try {
      this.#take(await request);
      return true;
    } catch (error) {
      const goOn = await recover(error);
      this.lookIn(goOn ? 0 : LOOK_TIME);
      return goOn;
    }
  }

  lookIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!$(`${this.view}-view`).hidden) this.follow(this.act("look"));
    }, milliseconds);
  }

  #take(state) {
    this.state = state;
    if (!document.hidden) this.lookIn(LOOK_TIME);
    $(`${this.view}-view`).classList.remove("loading");
    this.show(state, !this.#asking);
  }
}

let problemWillPass = false;

/** One that `willPass` goes once the lab answers again. */
export function showProblem(message, willPass = false) {
  problemWillPass = willPass;
  $("problem").hidden = !message;
  say("problem-text", message);
}

/** Only the first line is a sentence. Any others quote a source. */
const withFullStop = (message) => message.replace(/$/m, ".");

/** Show why a request failed. Any other error is a fault in this page, for the console. */
export function report(error) {
  if (error instanceof Refusal) showProblem(`Sorry: ${withFullStop(error.message)}`);
  else if (error instanceof Lost) showProblem(error.message, error.message !== AFRESH);
  else throw error;
}

/** For a loop of requests: report a failed one, and give whether to go on, after a short wait. */
export async function recover(error) {
  report(error);
  if (error instanceof Lost) await pause(RETRY_TIME);
  return error instanceof Lost;
}
