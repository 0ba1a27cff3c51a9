// Shows the section that the address names, as in #lessons/robot.
import { ask } from "./api.js";
import { withCode } from "./dom.js";
import { jamView } from "./jam.js";
import { lessonsView } from "./lessons.js";
import { quadsView } from "./quads.js";
import { solitaireView } from "./solitaire.js";
import { workbenchView } from "./workbench.js";

/**
 * `detail` is what follows the section's name; `lifetime` is aborted when the reader leaves.
 * @typedef {(visit: {course: import("./api.js").Course, detail: string, lifetime: AbortSignal}) =>
 *   HTMLElement | Promise<HTMLElement>} View
 */

/** @type {Map<string, View>} */
const views = new Map(
  Object.entries({
    lessons: lessonsView,
    solitaire: solitaireView,
    jam: jamView,
    quads: quadsView,
    workbench: workbenchView,
  }),
);
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const trouble = /** @type {HTMLElement} */ (document.querySelector("#trouble"));
let visit = new AbortController();

window.addEventListener("unhandledrejection", (event) => {
  if (event.reason.name === "AbortError") return event.preventDefault();
  trouble.replaceChildren(...withCode(event.reason.message));
  trouble.hidden = false;
});
const loading = ask("course", {});

async function show() {
  visit.abort();
  visit = new AbortController();
  const lifetime = visit.signal;
  const [wanted, detail = ""] = location.hash.slice(1).split("/");
  const section = views.has(wanted) ? wanted : "lessons";
  const course = await loading;
  if ("errors" in course) throw new Error(course.errors[0].message);
  const view = await (views.get(section) ?? lessonsView)({ course, detail: decodeURIComponent(detail), lifetime });
  lifetime.throwIfAborted();

  trouble.hidden = true;
  main.replaceChildren(view);
  document.title = `${main.querySelector("h1")?.textContent} · quod`;
  for (const link of document.querySelectorAll("header a"))
    link.ariaCurrent = link.getAttribute("href") === `#${section}` ? "page" : null;
}

window.addEventListener("hashchange", async () => {
  await show();
  main.focus({ preventScroll: true });
  window.scrollTo(0, 0);
});
show();
