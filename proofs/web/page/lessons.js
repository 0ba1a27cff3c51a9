// The course: a story, a puzzle to play, and a place to offer a proof.
import { ask, latestOnly } from "./api.js";
import { complaint, listing } from "./code.js";
import { button, codeField, drawn, html, introduction, prose } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Player } from "./player.js";

/** @typedef {import("./api.js").Lesson} Lesson */
/** @typedef {import("./memory.js").LessonRecord} LessonRecord */

const tones = { correct: ["good", "✓"], wrong: ["bad", "✗"], undecided: ["doubtful", "?"] };

/**
 * With the title, so that two teachers' lessons of one name seldom share a record.
 * @param {Lesson} lesson
 */
const keyOf = (lesson) => `${lesson.name}: ${lesson.title}`;
/** @param {Lesson} lesson */
const linkTo = (lesson) => `#lessons/${encodeURIComponent(lesson.name)}`;

/**
 * @param {Lesson} lesson
 * @returns {LessonRecord}
 */
function recordOf(lesson) {
  return recall().lessons[keyOf(lesson)] ?? { hints: 0, answer: "" };
}

/**
 * @param {Lesson} lesson
 * @param {Partial<LessonRecord>} change
 */
function record(lesson, change) {
  remember((memory) => (memory.lessons[keyOf(lesson)] = { ...recordOf(lesson), ...change }));
}

/**
 * @param {Lesson[]} lessons
 * @param {Lesson} current
 */
function contents(lessons, current) {
  const links = lessons.map((lesson, i) => {
    const isDone = recordOf(lesson).answer !== "";
    const attributes = { href: linkTo(lesson), class: isDone && "done", "aria-current": lesson === current && "page" };
    const number = html("span", { class: "number" }, isDone ? "✓" : String(i + 1));
    return html("li", {}, html("a", attributes, number, html("span", { class: "name" }, lesson.title)));
  });
  return html("ol", {}, ...links);
}

/**
 * One at a time, and then the solution.
 * @param {Lesson} lesson
 */
function hints(lesson) {
  const shown = html("div", { "aria-live": "polite" });
  let count = 0;
  const reveal = () => {
    const isSolution = count === lesson.hints.length;
    const heading = html("b", {}, isSolution ? "A solution" : `Hint ${count + 1}`);
    shown.append(
      html("div", { class: "hint" }, heading, ...prose(...(lesson.hints[count++] ?? [`\`${lesson.solution}\``]))),
    );
    relabel();
  };
  const more = button("", () => {
    reveal();
    record(lesson, { hints: Math.min(count, lesson.hints.length) });
  });
  const relabel = () => {
    more.textContent = count < lesson.hints.length ? `Hint ${count + 1} of ${lesson.hints.length}` : "Show a solution";
    more.hidden = count > lesson.hints.length;
  };
  relabel();
  while (count < Math.min(recordOf(lesson).hints, lesson.hints.length)) reveal();
  return { shown, more };
}

/**
 * @param {import("./api.js").Mark} mark
 * @param {Lesson} lesson
 * @param {Lesson | undefined} next
 */
function verdict(mark, lesson, next) {
  const [tone, sign] = tones[mark.grade];
  const heading = html("h3", {}, html("span", { class: "mark" }, sign), " ", mark.comment);
  const card = html("article", { class: `finding ${tone}` }, heading, drawn(mark.html));
  if (mark.grade !== "correct") return card;
  card.append(html("div", { class: "moral" }, ...prose(...lesson.moral)));
  if (next) card.append(html("a", { class: "next", href: linkTo(next) }, `Next: ${next.title}`));
  return card;
}

/** @type {import("./main.js").View} */
export function lessonsView({ course: { lessons }, detail, lifetime }) {
  const lesson =
    lessons.find(({ name }) => name === detail) ?? lessons.find((one) => !recordOf(one).answer) ?? lessons[0];
  const player = new Player({ rules: { lesson: lesson.name }, puzzle: lesson.puzzle, start: lesson.example }, lifetime);
  const navigation = html("nav", { class: "contents", "aria-label": "Lessons" }, contents(lessons, lesson));
  const [label, input] = codeField(`Your ${lesson.wants}`, recordOf(lesson).answer, () => submit());
  const result = html("div", { class: "result", "aria-live": "polite" });
  const nextSignal = latestOnly(lifetime);

  const submit = async () => {
    const answer = input.value;
    result.replaceChildren(html("p", { class: "faint" }, "Checking…"));
    const mark = await ask("answer", { lesson: lesson.name, answer }, nextSignal());
    if ("errors" in mark) return result.replaceChildren(complaint(mark.errors, answer));
    result.replaceChildren(verdict(mark, lesson, lessons[lessons.indexOf(lesson) + 1]));
    if (mark.grade === "correct") record(lesson, { answer });
    navigation.replaceChildren(contents(lessons, lesson));
  };

  const { shown, more } = hints(lesson);
  const actions = [
    button("Check", submit, { class: "primary" }),
    button("Watch it", () => player.watch(input.value)),
    more,
  ];
  const task = html("div", {}, ...prose(...lesson.task), label, html("div", { class: "bar" }, ...actions));
  const rules = html("details", {}, html("summary", {}, "The rules, as the prover reads them"), listing(lesson.rules));
  const work = html(
    "div",
    { class: "work" },
    html("section", { class: "panel", "aria-label": "Prove" }, task, shown),
    result,
    rules,
  );
  return html(
    "div",
    { class: "course" },
    navigation,
    introduction(lesson.title, ...lesson.story),
    player.element,
    work,
  );
}
