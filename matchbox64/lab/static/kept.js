// Brains in the browser's own storage, where they outlive the tab and the lab.

const PREFIX = "matchbox64-brain ";
const FORMAT = 1;

function stored(key) {
  try {
    const record = JSON.parse(localStorage.getItem(PREFIX + key));
    return record?.format === FORMAT && typeof record.text === "string" ? record : null;
  } catch {
    return null;
  }
}

export function keptBrains() {
  const keys = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));
  return Object.fromEntries(keys.filter(stored).map((key) => [key, stored(key).text]));
}

/** Another tab's work gives way only to more. Gives the reason if the brain was not kept. */
export function keep({ key, text, experience, stamp, began }, tab) {
  const old = stored(key);
  const isOurs = !old || old.tab === tab || old.stamp === began;
  if (!isOurs && old.experience >= experience)
    return text && old.text !== text ? "another tab has kept one that has played more" : "";
  try {
    const record = { format: FORMAT, tab, stamp, experience, text };
    if (text) localStorage.setItem(PREFIX + key, JSON.stringify(record));
    else localStorage.removeItem(PREFIX + key);
  } catch {
    return "the browser has no more room";
  }
  return "";
}
