// The lab's question, when something that was asked for cannot be undone.

import { $, html, showDialog } from "./dom.js";

/** Gives a function that shows the question in a state of the `mirror`'s view, if it has one. */
export function questioner(mirror) {
  const view = $(`${mirror.view}-view`);
  const text = html("p", { id: `${mirror.view}-question` });
  const agree = html("button", { class: "danger", onclick: () => answer(true) });
  const decline = html("button", { onclick: () => answer(false) }, "Keep it");
  const dialog = html(
    "dialog",
    { role: "alertdialog", "aria-labelledby": text.id, onclose: () => dialog.open || answer(false) },
    text,
    html("div", { class: "row" }, decline, agree),
  );
  view.append(dialog);
  let shown;

  function answer(yes) {
    if (shown) mirror.ask(mirror.act("answer", { question: shown.name, yes }));
    show(null);
  }

  function show(question) {
    shown = view.hidden ? null : question;
    if (!shown) return dialog.close();
    [text.textContent, agree.textContent] = [shown.text, shown.verb];
    if (!dialog.open) showDialog(dialog);
  }

  return show;
}
