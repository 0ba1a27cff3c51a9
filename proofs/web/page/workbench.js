// Any quod text: edited with its mistakes marked, checked claim by claim, and its puzzles played.
import { ask, latestOnly } from "./api.js";
import { codeLines, complaint } from "./code.js";
import { afterPause, button, drawn, html, withCode } from "./dom.js";
import { recall, remember } from "./memory.js";
import { Player } from "./player.js";

/** @typedef {import("./api.js").Problem} Problem */

const firstText = `# Write rules and claims here, then press Check.
use quads

conjecture cdef "If ABCD and ABEF are quads, so is CDEF":
  forall a, b, c, d, e, f in Card
  where quad(a, b, c, d) and quad(a, b, e, f): quad(c, d, e, f)

puzzle jugs {
  var small in 0..3, big in 0..5
  start small == 0 and big == 0
  move fill: big := 5
  move empty: small := 0
  move pour for n = min(big, 3 - small):
    small := small + n, big := big - n

  theorem four_litres: reachable big == 4
}
`;

/** A see-through text area over a coloured copy of its text. */
class Editor {
  #copy = html("pre", { "aria-hidden": "true" });
  #problems = html("div", { "aria-live": "polite" });
  area = html("textarea", { spellcheck: "false", autocapitalize: "off", "aria-label": "Rules and claims" });
  element = html("div", {}, html("div", { class: "editor" }, html("div", {}, this.#copy, this.area)), this.#problems);

  /** @param {Problem[]} problems */
  paint(problems = []) {
    this.#copy.replaceChildren(
      codeLines(
        this.area.value,
        problems.filter(({ file }) => file === "workbench"),
      ),
    );
    this.#problems.replaceChildren(...problems.map((problem) => this.#entry(problem)));
  }

  /** @param {Problem} problem */
  #entry({ file, line, column = 1, message }) {
    const place = file === "workbench" && line ? [button(`Line ${line}`, () => this.#moveTo(line, column)), " "] : [];
    return html("p", { class: "problem" }, ...place, ...withCode(message));
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  #moveTo(line, column) {
    const lines = this.area.value.split("\n");
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
    this.area.focus();
    this.area.setSelectionRange(before.length, before.length);
    this.#copy.children[line - 1]?.scrollIntoView({ block: "nearest" });
  }
}

class Workbench {
  #editor = new Editor();
  #output = html("div", { class: "result" });
  #status = html("p", { class: "status", role: "status" });
  #puzzles = html("div", { class: "choices" });
  #stop = button("Stop", () => this.#begin("Stopped.", ...this.#output.children), { hidden: true });
  #choice = html("select", { change: () => this.#open(), "aria-label": "Example" });
  #examples;
  #nextReading;
  #nextWork;

  /**
   * @param {{name: string, text: string}[]} theories
   * @param {AbortSignal} lifetime
   */
  constructor(theories, lifetime) {
    this.#nextReading = latestOnly(lifetime);
    this.#nextWork = latestOnly(lifetime);
    this.#examples = [{ name: "A first example", text: firstText }, ...theories];
    this.#choice.append(...this.#examples.map(({ name }) => html("option", {}, name)));
    this.#listen();
    const reset = button("Reset", () => {
      if (this.#choice.value in recall().drafts && !confirm("Discard your changes to this example?")) return;
      remember((memory) => delete memory.drafts[this.#choice.value]);
      this.#open();
    });
    const check = button("Check", () => this.#check(), { class: "primary" });
    const bar = html("div", { class: "bar" }, html("h1", {}, "Workbench"), this.#choice, reset, check);
    const state = html("div", { class: "bar" }, this.#status, this.#stop);
    const results = html("section", { "aria-label": "Results" }, state, this.#puzzles, this.#output);
    this.element = html("div", { class: "workbench" }, html("section", {}, bar, this.#editor.element), results);
    this.#open();
  }

  #listen() {
    const { area } = this.#editor;
    const readSoon = afterPause(() => this.#read(this.#nextReading()));
    area.addEventListener("input", () => {
      this.#nextReading();
      remember((memory) => (memory.drafts[this.#choice.value] = area.value));
      this.#editor.paint();
      readSoon();
    });
    area.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#check();
    });
  }

  /** Each example keeps the changes that were made to it. */
  #open() {
    const { name, text } = this.#examples[this.#choice.selectedIndex];
    this.#editor.area.value = recall().drafts[name] ?? text;
    this.#editor.paint();
    this.#begin("Press Check, or Ctrl+Enter.");
    this.#read(this.#nextReading());
  }

  /**
   * Ends whatever the results were waiting for.
   * @param {string} status
   * @param {Element[]} output
   */
  #begin(status, ...output) {
    this.#status.textContent = status;
    this.#stop.hidden = true;
    this.#output.replaceChildren(...output);
    return this.#nextWork();
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<string[] | undefined>} The claims, unless there is a mistake.
   */
  async #read(signal) {
    const text = this.#editor.area.value;
    const outline = await ask("outline", { text }, signal);
    this.#editor.paint("errors" in outline ? outline.errors : []);
    if ("errors" in outline) return undefined;
    /** @param {string} puzzle */
    const play = (puzzle) => {
      const lifetime = this.#begin(`Playing ${puzzle}.`);
      this.#output.append(new Player({ rules: { text }, puzzle }, lifetime).element);
    };
    this.#puzzles.replaceChildren(...outline.puzzles.map((puzzle) => button(`Play ${puzzle}`, () => play(puzzle))));
    return outline.claims;
  }

  async #check() {
    const text = this.#editor.area.value;
    this.#nextReading();
    const signal = this.#begin("Reading…");
    const claims = await this.#read(signal);
    if (!claims) return this.#begin("The text has a mistake, which is marked.");
    this.#stop.hidden = false;
    /** @type {Map<string, Problem>} */
    const problems = new Map();
    let failures = 0;
    for (const [i, claim] of claims.entries()) {
      this.#status.textContent = `Checking ${claim} (${i + 1} of ${claims.length})…`;
      const finding = await ask("check", { text, claim }, signal);
      this.#output.append("errors" in finding ? complaint(finding.errors, "") : drawn(finding.html));
      if ("errors" in finding || !finding.ok) failures += 1;
      for (const problem of "problems" in finding ? finding.problems : [])
        problems.set(JSON.stringify(problem), problem);
      if (problems.size > 0 && text === this.#editor.area.value) this.#editor.paint([...problems.values()]);
    }
    const count = `Checked ${claims.length} ${claims.length === 1 ? "claim" : "claims"}`;
    return this.#begin(failures > 0 ? `${count}: ${failures} not as expected.` : `${count}.`, ...this.#output.children);
  }
}

/** @type {import("./main.js").View} */
export function workbenchView({ course, lifetime }) {
  return new Workbench(course.theories, lifetime).element;
}
