// Files that are picked or dropped, and sending those that were dropped again when they are saved.

import { $, grouped, pause } from "./dom.js";
import { showProblem } from "./server.js";

const LOOK_TIME = 1000; // milliseconds between looks at what was dropped

class TooMuch extends Error {}

/**
 * `open(body)` gives the key of the program that the lab has made of them, unless it refused.
 * `revise(body, key)` gives whether a later version was taken, and `isOpen(key)` whether it matters.
 */
export function acceptFiles({ max_files: mostFiles, max_program_bytes: mostBytes }, lab) {
  const sources = new Map(); // a program's key, to the `list` that it last came from
  let latest;

  /** `list()` gives pairs of a path and a file, as they are now. */
  async function open(list, canChange) {
    let key;
    const send = async (files) => {
      const body = await packed(files, mostBytes);
      if (key) return lab.revise(body, key);
      if ((key = await lab.open(body))) sources.set(key, list);
      return true;
    };
    // A source that was refused is opened once it is mended, unless something else has been since.
    const isWanted = () => (key ? sources.get(key) === list && lab.isOpen(key) : latest === list);
    latest = list;
    try {
      const files = await list();
      if (!files.length) return showProblem("Sorry: that folder has no files.");
      await send(files);
      if (canChange) await watch(list, stamps(files), isWanted, send);
    } catch (error) {
      refuse(error);
    }
  }

  function drop({ files, items }) {
    const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (entries.length) open(() => walk(entries, mostFiles), true);
    else pick([...files]);
  }

  const pick = (files) => files.length && open(() => files.map((file) => [file.name, file]), false);
  $("run-file").addEventListener("change", ({ target }) => {
    pick([...target.files]);
    target.value = ""; // so that the same file can be chosen again once it has been edited
  });

  // In any view, since the browser would otherwise leave the lab to show the file.
  const hover = (over) => $("run-screen").classList.toggle("awaiting", over);
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      hover(name === "dragover");
      if (name === "drop") drop(event.dataTransfer);
    });
  }
  addEventListener("dragleave", () => hover(false));
}

async function watch(list, seen, isWanted, send) {
  for (let took = 0; ; ) {
    await pause(Math.max(LOOK_TIME, 10 * took));
    if (!isWanted()) return;
    try {
      const began = performance.now();
      const files = await list();
      took = performance.now() - began;
      if (stamps(files) !== seen && (await send(files))) seen = stamps(files);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error; // else it is being saved
    }
  }
}

function refuse(error) {
  if (error instanceof TooMuch) showProblem(`Sorry: ${error.message}.`);
  else if (error instanceof DOMException) showProblem("Sorry: the browser cannot read that.");
  else throw error;
}

const stamps = (files) => files.map(([path, file]) => [path, file.size, file.lastModified]).join();

/** What is hidden, such as .git, is left out. */
async function walk(roots, most) {
  const [entries, files] = [[...roots], []];
  for (const entry of entries) {
    if (entry.isFile) {
      files.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
      continue;
    }
    const reader = entry.createReader();
    for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length; ) {
      entries.push(...some.filter(({ name }) => !name.startsWith(".")));
      if (entries.length > most)
        throw new TooMuch(`${roots[0].name} is over the limit of ${grouped(most)} files`);
    }
  }
  return files;
}

/** A line that lists the files, and then their bytes. */
async function packed(files, most) {
  const listing = JSON.stringify(files.map(([path, file]) => [path, file.size]));
  const body = new Blob([listing, "\n", ...files.map(([, file]) => file)]);
  if (body.size > most) {
    const what = files.length > 1 ? "those files together are" : `${files[0][0]} is`;
    throw new TooMuch(`${what} over the limit of ${grouped(most)} bytes`);
  }
  return body.arrayBuffer();
}
