// Any puzzle, played by clicking. The server draws each state and lists its moves; this only chooses among them.
import { ask, latestOnly } from "./api.js";
import { complaint } from "./code.js";
import { afterPause, button, codeField, drawn, html, pressable } from "./dom.js";
import { plot } from "./plot.js";

/** @typedef {import("./api.js").Move} Move */
/** @typedef {import("./api.js").Position} Position */
/**
 * @typedef {object} Setting
 * @property {import("./api.js").Rules} rules
 * @property {string} puzzle
 * @property {string} [start] An expression for the first state; without one, the server chooses.
 * @property {string} [watch]
 * @property {(position: Position) => string} [ending] What to say when no move is left.
 */

/** More moves than this are folded away, if the picture can choose among them. */
const mostButtons = 4;

export class Player {
  /** @type {string[]} */
  #states = [];
  /** @type {Position | undefined} */
  #position;
  /** @type {string[]} The parts of the picture that have been clicked. */
  #chosen = [];
  #setting;
  #nextSignal;
  #stage = html("div", { class: "stage", tabindex: -1 });
  #status = html("p", { class: "status", role: "status" });
  #moves = html("div", { class: "moves" });
  #trouble = html("div");
  #plot = html("div", { class: "watching" });
  #undo = button("Undo", () => this.#go(this.#states.slice(0, -1)), { disabled: true });
  #watch;
  #start;

  /**
   * @param {Setting} setting
   * @param {AbortSignal} lifetime
   */
  constructor(setting, lifetime) {
    this.#setting = setting;
    this.#nextSignal = latestOnly(lifetime);
    const refresh = () => this.#go(this.#states);
    const [watchLabel, watch] = codeField("Watch", setting.watch ?? "", refresh, {
      placeholder: "any expression, move by move",
      input: afterPause(refresh),
    });
    const [startLabel, start] = codeField("Edit it, and press Enter", "", () => this.#go([this.#start.value]));
    this.#watch = watch;
    this.#start = start;
    const restart = button("Restart", () => this.#go(this.#states.slice(0, 1)));
    this.element = html(
      "section",
      { class: "panel player", "aria-label": "Play" },
      html("div", { class: "bar" }, this.#status, this.#undo, restart),
      this.#stage,
      this.#moves,
      this.#trouble,
      watchLabel,
      this.#plot,
      html("details", {}, html("summary", {}, "Another start"), startLabel),
    );
    this.#go(setting.start ? [setting.start] : []);
  }

  /** @param {string} expression */
  watch(expression) {
    this.#watch.value = expression;
    return this.#go(this.#states);
  }

  /** @param {string[]} states */
  async #go(states) {
    const { rules, puzzle } = this.#setting;
    const watch = this.#watch.value;
    this.element.ariaBusy = "true";
    const signal = this.#nextSignal();
    // A change to the watch, made while a move is on its way, must not take the move back.
    const before = this.#states;
    this.#states = states;
    const position = await ask("play", { ...rules, puzzle, states, watch }, signal);
    this.element.ariaBusy = "false";
    if ("errors" in position) {
      this.#states = before;
      this.#trouble.replaceChildren(complaint(position.errors, states.at(-1) ?? ""));
      return;
    }
    this.#states = [...states.slice(0, -1), position.state];
    this.#start.value = this.#states[0];
    this.#trouble.replaceChildren();
    const { watched } = position;
    this.#plot.replaceChildren(...("errors" in watched ? [complaint(watched.errors, watch)] : plot(watched)));
    this.#show(position);
  }

  /** @param {Move} move */
  #play(move) {
    if (!this.#isMoving()) this.#go([...this.#states, move.state]);
  }

  /** Whether the picture is still that of an earlier state. */
  #isMoving() {
    return this.#states.at(-1) !== this.#position?.state;
  }

  /** @param {Position} position */
  #show(position) {
    const hadFocus = [this.#stage, this.#moves].some((area) => area.contains(document.activeElement));
    // A change to the watch must not drop a move that is half chosen.
    if (position.state !== this.#position?.state) this.#chosen = [];
    this.#position = position;
    this.#stage.replaceChildren(drawn(position.html));
    for (const [name, part] of this.#parts()) {
      if (position.moves.some(({ parts }) => parts.includes(name))) pressable(part, () => this.#choose(name));
    }
    this.#undo.disabled = this.#states.length < 2;
    this.#offer();
    if (hadFocus) this.#stage.focus({ preventScroll: true });
  }

  /** @returns {[string, Element][]} */
  #parts() {
    return [...this.#stage.querySelectorAll("[data-part]")].map((part) => [part.getAttribute("data-part") ?? "", part]);
  }

  /** The moves that touch every chosen part. */
  #candidates() {
    return this.#position?.moves.filter(({ parts }) => this.#chosen.every((name) => parts.includes(name))) ?? [];
  }

  /** @param {string} name */
  #choose(name) {
    if (this.#isMoving()) return;
    const others = this.#chosen.filter((one) => one !== name);
    this.#chosen = others.length < this.#chosen.length ? others : [...others, name];
    if (this.#candidates().length === 0) this.#chosen = [name];
    const candidates = this.#candidates();
    const isDecided = candidates.every(
      ({ parts, state }) => parts.length === this.#chosen.length && state === candidates[0].state,
    );
    if (this.#chosen.length === 0 || !isDecided) return this.#offer();
    this.#mark(this.#chosen);
    this.#chosen = [];
    this.#play(candidates[0]);
  }

  /** @param {string[]} names */
  #mark(names) {
    for (const [name, part] of this.#parts()) {
      part.classList.toggle("marked", names.includes(name));
      if (part.hasAttribute("role")) part.ariaPressed = String(this.#chosen.includes(name));
    }
  }

  /** @param {Move} move */
  #moveButton(move) {
    const [show, hide] = [() => this.#mark(move.parts), () => this.#mark(this.#chosen)];
    return button(move.label, () => this.#play(move), { mouseenter: show, focus: show, mouseleave: hide, blur: hide });
  }

  #offer() {
    if (!this.#position) return;
    const { moves, more } = this.#position;
    const isClickable = this.#stage.querySelector("[role=button]") !== null;
    const buttons = this.#candidates().map((move) => this.#moveButton(move));
    const note = more ? [html("span", { class: "faint" }, "There may be more moves than these.")] : [];
    const list = html("div", { class: "choices" }, ...buttons, ...note);
    const isFolded = isClickable && buttons.length > mostButtons;
    this.#moves.replaceChildren(
      isFolded ? html("details", {}, html("summary", {}, `List the ${buttons.length} moves`), list) : list,
    );
    this.#mark(this.#chosen);

    const made = this.#states.length - 1;
    const clicking = this.#chosen.length > 0 ? "Click the rest of the move, or choose it below." : "Click to move.";
    const advice = isClickable ? clicking : "Choose a move.";
    const ending = this.#setting.ending?.(this.#position) ?? "No move is left.";
    this.#status.replaceChildren(
      html("b", {}, made === 0 ? "Start. " : `Move ${made}. `),
      moves.length > 0 || more ? advice : ending,
    );
  }
}
