// A table of Quads cards: three chosen cards are completed, and four are judged.
import { latestOnly, readText, valueOf } from "./api.js";
import { button, drawn, html, introduction } from "./dom.js";

/** @typedef {{text: string, label: string, html: string}} Card */
/** @typedef {[(number | string)[], string, boolean]} Attribute Its four values, their pattern, and whether they fit. */
/** @typedef {[Card, boolean, Attribute[]]} Judgement As `judged` in quads.quod. */

const attributeNames = ["Number", "Colour", "Shape"];
const cardsInQuad = 4;

/** @param {Attribute[]} attributes */
function attributeTable(attributes) {
  const rows = attributes.map(([values, pattern, fits], i) =>
    html(
      "tr",
      { class: fits ? "good" : "bad" },
      html("th", { scope: "row" }, attributeNames[i]),
      html("td", {}, values.join(", ")),
      html("td", { class: "verdict" }, `${fits ? "✓" : "✗"} ${pattern.replaceAll("_", " ")}`),
    ),
  );
  return html("table", { class: "attributes" }, ...rows);
}

/**
 * @param {Card[]} cards
 * @param {Card} [answer] The card that completes them.
 */
function slots(cards, answer) {
  const places = Array.from({ length: cardsInQuad }, (_, i) => {
    const card = cards[i] ?? answer;
    return html(
      "span",
      { class: !card ? "slot vacant" : card === answer ? "slot answer" : "slot" },
      card ? drawn(card.html) : "?",
    );
  });
  return html("div", { class: "slots" }, ...places);
}

/** @type {import("./main.js").View} */
export async function quadsView({ lifetime }) {
  const rules = await readText("quads.quod");
  const deck = /** @type {Card[]} */ (await valueOf(rules, "Card"));
  const nextSignal = latestOnly(lifetime);
  const status = html("p", { class: "status", role: "status" });
  const result = html("div");
  /** @type {Card[]} */
  let chosen = [];

  /** @param {Card[]} cards */
  const choose = async (cards) => {
    chosen = cards;
    const signal = nextSignal();
    for (const [i, place] of places.entries()) place.ariaPressed = String(cards.includes(deck[i]));
    const missing = cardsInQuad - 1 - cards.length;
    if (missing > 0) {
      status.textContent = cards.length === 0 ? "Choose three cards." : `Choose ${missing} more.`;
      return result.replaceChildren(slots(cards));
    }
    const question = `${missing === 0 ? "completed" : "judged"}(${cards.map(({ text }) => text)})`;
    const [fourth, isQuad, attributes] = /** @type {Judgement} */ (await valueOf(rules, question, signal));
    const judgement = isQuad ? "These four are a quad." : "These four are not a quad.";
    status.textContent = missing === 0 ? `The fourth card is ${fourth.label}.` : judgement;
    result.replaceChildren(slots(cards, fourth), attributeTable(attributes));
  };

  /** @param {Card} card */
  const toggle = (card) =>
    choose(chosen.includes(card) ? chosen.filter((one) => one !== card) : [...chosen.slice(0, cardsInQuad - 1), card]);
  const places = deck.map((card) =>
    html("button", { type: "button", "aria-label": card.label, click: () => toggle(card) }, drawn(card.html)),
  );
  await choose([]);

  const story = introduction(
    "Quads",
    "Four cards are a quad when their numbers, their colours and their shapes are each all the same, all " +
      "different, or two and two.",
    "Choose three cards to see the only one that completes them. Choose four to see which attribute fails.",
  );
  const bar = html(
    "div",
    { class: "bar" },
    status,
    button("Clear", () => choose([])),
  );
  const table = html("section", { class: "deck", "aria-label": "The deck" }, ...places);
  return html("div", { class: "spread quads" }, story, html("section", { class: "panel work" }, bar, result), table);
}
