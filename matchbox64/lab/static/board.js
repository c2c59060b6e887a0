// Boards. The server says what is on each cell and which cells make each move.

import { $, arrowsMoveWithin, html, redraw } from "./dom.js";

const CHESSMEN = { king: "♚", queen: "♛", rook: "♜", bishop: "♝", knight: "♞", pawn: "♟\uFE0E" };
const PAINTED = ["X", "O", "match"]; // by board.css
const LARGEST_SMALL_BOARD = 5;

function shape(element, board) {
  element.className = `board ${board.style}`;
  if (board.style === "text") return element;
  element.classList.toggle("large", board.columns > LARGEST_SMALL_BOARD);
  element.style.setProperty("--columns", board.columns);
  element.style.setProperty("--rows", board.pieces.length / board.columns);
  return element;
}

function paint(cell, board, at) {
  const piece = board.pieces[at];
  cell.className = "cell";
  cell.classList.toggle("dark", ((at % board.columns) + Math.floor(at / board.columns)) % 2 === 1);
  cell.classList.toggle("first", at % board.columns === 0);
  cell.classList.toggle("marked", board.marked?.includes(at) ?? false);
  cell.classList.toggle("winning", board.winning.includes(at));
  cell.dataset.name = board.names[at];
  const text = PAINTED.includes(piece) ? "" : (CHESSMEN[piece.split(" ")[1]] ?? board.letters[at]);
  cell.replaceChildren(html("span", { class: `piece ${piece || "empty"}` }, text));
  return cell;
}

/** A board that is only for looking at. */
export function picture(board) {
  if (board.style === "text") return shape(html("div", {}, html("pre", {}, board.text)), board);
  const taken = board.pieces.flatMap((piece, at) =>
    piece ? `${piece} on ${board.names[at]}` : [],
  );
  const label =
    board.style === "piles" ? `${taken.length} matches` : taken.join(", ") || "An empty board";
  const cells = board.pieces.map((_, at) => paint(html("span"), board, at));
  return shape(html("div", { role: "img", "aria-label": label }, cells), board);
}

/** The board that is played on. `play(name)` is called with a move that the server offered. */
export class Board {
  #cells = [];
  #from = null; // the cell of the piece picked up
  #choices = []; // moves that share their cells, as promotions do

  constructor(play) {
    this.play = play;
    arrowsMoveWithin($("board"));
    arrowsMoveWithin($("moves"));
    $("board").addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key is one move
      if (event.key === "Escape") this.#pickUp(null);
    });
  }

  show(table) {
    const same = JSON.stringify(table) === JSON.stringify(this.table);
    if (table.turn !== this.table?.turn) [this.#from, this.#choices] = [null, []];
    this.table = table;
    if (!same) this.#draw();
  }

  #movesTo(at) {
    return this.table.moves.filter(({ from, to }) => from === this.#from && to === at);
  }

  #canPickUp(at) {
    return this.table.moves.some(({ from }) => from === at);
  }

  #pickUp(at) {
    [this.#from, this.#choices] = [at, []];
    this.#draw();
  }

  #choose(at, event) {
    const moves = this.#movesTo(at);
    if (moves.length === 1) this.#make(moves[0], event);
    else if (moves.length) {
      this.#choices = moves;
      this.#draw();
      $("moves").firstChild.focus();
    } else this.#pickUp(this.#canPickUp(at) ? at : null);
  }

  #make(move, { detail }) {
    if (detail > 1 && move.to === this.lastTarget) return; // the rest of a double click
    this.lastTarget = move.to;
    if ($("moves").contains(document.activeElement)) this.#cells[move.to]?.focus();
    this.play(move.name);
  }

  #preview(move) {
    this.#cells.forEach((cell, at) =>
      cell.classList.toggle("previewed", move?.cells.includes(at) ?? false),
    );
  }

  /** The cells outlive each position, so that the keyboard keeps its place. */
  #draw() {
    const { board, moves, turn } = this.table;
    redraw("board", [board.names, board.flipped, board.text], () => {
      this.#cells = board.names.map((_, at) =>
        html("button", {
          tabindex: at ? -1 : 0,
          onclick: (event) => this.#choose(at, event),
          onpointerenter: () => this.#preview(this.#movesTo(at)[0]),
          onfocus: () => this.#preview(this.#movesTo(at)[0]),
          onpointerleave: () => this.#preview(),
          onblur: () => this.#preview(),
        }),
      );
      if (board.style === "text") return [html("pre", {}, board.text)];
      return board.flipped ? this.#cells.toReversed() : this.#cells;
    });
    shape($("board"), board);
    this.#cells.forEach((cell, at) => this.#drawCell(paint(cell, board, at), at));

    const offBoard = moves.filter((move) => move.to === null || (move.value && !this.#fits(move)));
    const listed = this.#choices.length ? this.#choices : offBoard;
    redraw("moves", [turn, listed], () =>
      listed.map((move, at) =>
        html(
          "button",
          {
            tabindex: at ? -1 : 0,
            onclick: (event) => this.#make(move, event),
            onpointerenter: () => this.#preview(move),
            onfocus: () => this.#preview(move),
            onpointerleave: () => this.#preview(),
          },
          move.name,
          move.value ? [" ", valueTag(move)] : [],
        ),
      ),
    );
  }

  #drawCell(cell, at) {
    const { board } = this.table;
    const [move] = this.#movesTo(at);
    const movable = this.#canPickUp(at);
    cell.classList.toggle("target", Boolean(move));
    cell.classList.toggle("movable", movable);
    cell.classList.toggle("picked", at === this.#from);
    cell.ariaDisabled = !move && !movable;
    const what =
      move && board.style === "piles"
        ? [`Take ${move.name}`]
        : [board.names[at], board.pieces[at] || "empty"];
    cell.ariaLabel = [...what, at === this.#from && "picked up", move?.value]
      .filter(Boolean)
      .join(", ");
    if (!move?.value) return;
    if (board.style !== "piles") cell.append(valueTag(move));
    else if (move.best) cell.append(valueTag({ best: true, value: "" }));
  }

  /** Whether its value is always in sight on the board. A match is too thin for one. */
  #fits({ from }) {
    return from === null && this.table.board.style !== "piles";
  }
}

function valueTag({ value, best }) {
  return html("b", { class: best ? "value best" : "value" }, value);
}
