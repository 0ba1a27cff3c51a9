// The two-colour solitaire, with numbered cards.
import { readText } from "./api.js";
import { button, html, introduction, prose, shuffled } from "./dom.js";
import { Player } from "./player.js";

const sizes = Array.from({ length: 15 }, (_, i) => 4 + 2 * i);
const usualSize = 12;
const quantities = ["odd_difference", "even_difference", "alternating", "len(deck)"];

/**
 * Each half is shuffled, and they are dealt in turn.
 * @param {number} size
 */
function deal(size) {
  const lower = Array.from({ length: size / 2 }, (_, i) => i + 1);
  const upper = shuffled(lower.map((number) => number + size / 2));
  return `deal([${shuffled(lower).flatMap((number, i) => [number, upper[i]])}])`;
}

/** @param {import("./api.js").Position} position */
function ending({ state }) {
  return state === "[]" ? "You won: no card is left." : "Stuck. Would other moves have done better?";
}

/** @type {import("./main.js").View} */
export async function solitaireView({ lifetime }) {
  const rules = { text: await readText("solitaire.quod") };
  const options = sizes.map((size) => html("option", { selected: size === usualSize }, String(size)));
  const size = html("select", { change: () => dealAgain() }, ...options);
  const newPlayer = () =>
    new Player({ rules, puzzle: "circle", start: deal(Number(size.value)), watch: quantities[0], ending }, lifetime);
  let player = newPlayer();
  const dealAgain = () => {
    const old = player;
    player = newPlayer();
    old.element.replaceWith(player.element);
  };

  const story = introduction(
    "Solitaire in two colours",
    "The cards are the numbers 1 to N, the lower half red and the upper half blue. Each half is shuffled, and " +
      "they are dealt in turn round a circle.",
    "Remove two neighbours that are both odd or both even. You win if none is left.",
    "For which N can you win? Does it matter how you play?",
  );
  const controls = html(
    "section",
    { class: "panel work" },
    html(
      "div",
      { class: "bar" },
      html("label", {}, "N = ", size),
      button("Deal again", dealAgain, { class: "primary" }),
    ),
    ...prose("Watch one of these as you play. `odd_difference` is the odd red cards minus the odd blue ones."),
    html("div", { class: "choices" }, ...quantities.map((text) => button(text, () => player.watch(text)))),
    html("p", { class: "faint" }, "The game is from Alexander Bogomolny's Cut the Knot, after D. E. Ensley."),
  );
  return html("div", { class: "spread" }, story, player.element, controls);
}
