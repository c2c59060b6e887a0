// Run in a page: what is wrong with its layout. `together` are selectors of things that must all be
// wholly in the window. Every piece of text is checked against every other, and against its card.
(together) => {
  const faults = [];
  const named = (element) => element.closest("[id]").id + ": " + element.textContent.trim().slice(0, 30);

  for (const selector of together) {
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    if (!shown.length) faults.push(`${selector} is not shown`);
    for (const element of shown) {
      const { top, left, bottom, right } = element.getBoundingClientRect();
      if (top < 0 || left < 0 || bottom > innerHeight || right > innerWidth)
        faults.push(`${selector} is out of the window, down to ${Math.round(bottom)}`);
    }
  }

  const lines = [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const element = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !element.checkVisibility()) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const box of range.getClientRects()) {
      const leading = box.height * 0.15; // lines of one paragraph may share theirs
      let [top, bottom] = [box.top + leading, box.bottom - leading];
      for (let holder = element; holder.matches("main *"); holder = holder.parentElement) {
        const clips = getComputedStyle(holder).overflowY !== "visible";
        const edge = holder.getBoundingClientRect();
        if (clips) [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
        const spills = box.left < edge.left - 1 || box.right > edge.right + 1;
        if (spills && (clips || holder.matches(".card, button"))) faults.push(`${named(element)} is cut off`);
      }
      lines.push({ element, top, bottom, left: box.left + 0.5, right: box.right - 0.5 });
    }
  }
  lines.forEach((one, at) => {
    for (const other of lines.slice(at + 1)) {
      const across = Math.min(one.right, other.right) > Math.max(one.left, other.left);
      if (across && Math.min(one.bottom, other.bottom) > Math.max(one.top, other.top))
        faults.push(`${named(one.element)} overlaps ${named(other.element)}`);
    }
  });
  return faults;
};
