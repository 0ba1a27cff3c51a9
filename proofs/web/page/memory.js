// What the browser remembers between visits.

const key = "quod";
const format = 1;

/** @typedef {{hints: number, answer: string}} LessonRecord `answer` is empty until one is correct. */
/** @typedef {{format: number, lessons: Record<string, LessonRecord>, drafts: Record<string, string>}} Memory */

/** @type {Memory} Stands in where storage is full, switched off, or holds another version. */
let unsaved = { format, lessons: {}, drafts: {} };

/** @returns {Memory | null} Null if what is stored is not ours to change. */
function stored() {
  try {
    const memory = JSON.parse(localStorage.getItem(key) ?? JSON.stringify(unsaved));
    return memory.format === format ? memory : null;
  } catch {
    return null;
  }
}

/** @returns {Memory} */
export function recall() {
  return stored() ?? unsaved;
}

/** @param {(memory: Memory) => void} change */
export function remember(change) {
  unsaved = recall();
  change(unsaved);
  try {
    if (stored()) localStorage.setItem(key, JSON.stringify(unsaved));
  } catch (failure) {
    console.warn("Progress cannot be saved.", failure);
  }
}
