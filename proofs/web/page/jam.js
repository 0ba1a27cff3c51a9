// JAM, tic-tac-toe and fifteen side by side: one game, against an opponent who never errs.
import { latestOnly, readText, valueOf } from "./api.js";
import { button, html, introduction, pressable, shuffled, svg } from "./dom.js";

/** @typedef {[number, number]} Point */
/** @typedef {[number[], number[], number[], string]} Standing As `position` in jam.quod. */

const signs = ["X", "O"];
/** Beside a number, the letter O would read as a digit. */
const glyphs = ["✕", "○"];
/** @type {Point[]} Towns A to H, placed so that the towns of each road lie in a straight line. */
const towns = [
  [115, 160],
  [290, 296],
  [285, 160],
  [200, 24],
  [140, 296],
  [200, 205.3],
  [30, 296],
  [370, 296],
];
/** How far along each of the roads 1 to 9 its number stands, clear of the crossings. */
const signposts = [0.62, 0.74, 0.2, 0.74, 0.54, 0.17, 0.36, 0.2, 0.38];

/**
 * The two towns that are furthest apart, from left to right.
 * @param {Point[]} points In a line that is not upright.
 */
function ends(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0]);
  return [sorted[0], sorted[sorted.length - 1]];
}

/**
 * @param {number[][]} roadsThrough For each town.
 * @param {(road: number) => unknown} claim
 */
function roadMap(roadsThrough, claim) {
  const roads = signposts.map((along, i) => {
    const [[x1, y1], [x2, y2]] = ends(towns.filter((_, town) => roadsThrough[town].includes(i + 1)));
    const [x, y] = [x1 + along * (x2 - x1), y1 + along * (y2 - y1)];
    const road = svg(
      "g",
      { class: "road", "data-road": i + 1, "data-name": `road ${i + 1}` },
      svg("line", { class: "verge", x1, y1, x2, y2 }),
      svg("line", { class: "bridge", x1, y1, x2, y2 }),
      svg("line", { class: "tarmac", x1, y1, x2, y2 }),
      svg("rect", { x: x - 16, y: y - 10, width: 32, height: 20, rx: 5 }),
      svg("text", { x, y }, String(i + 1), svg("tspan", { class: "sign" })),
    );
    pressable(road, () => claim(i + 1));
    return road;
  });
  const markers = towns.map(([x, y], i) =>
    svg("g", { class: "town" }, svg("circle", { cx: x, cy: y, r: 12 }), svg("text", { x, y }, "ABCDEFGH"[i])),
  );
  return svg(
    "svg",
    { class: "picture map", viewBox: "10 4 380 314", role: "group", "aria-label": "The map" },
    ...roads,
    ...markers,
  );
}

/**
 * @param {number[][]} square The road that each place of the grid stands for.
 * @param {number[][]} roadsThrough
 * @param {(road: number) => unknown} claim
 */
function boards(square, roadsThrough, claim) {
  /** @type {(road: number, name: string) => HTMLElement} */
  const piece = (road, name) =>
    html(
      "button",
      { type: "button", "data-road": road, "data-name": name, click: () => claim(road) },
      html("span", { class: "numeral" }, String(road)),
      html("span", { class: "sign" }),
    );
  const places = square.flatMap((row, r) => row.map((road, c) => piece(road, `row ${r + 1}, column ${c + 1}`)));
  const cards = square
    .flat()
    .sort()
    .map((road) => piece(road, `card ${road}`));
  /** @type {(title: string, rule: string, board: Element) => HTMLElement} */
  const panel = (title, rule, board) =>
    html("section", { class: "panel" }, html("h2", {}, title), html("p", { class: "faint" }, rule), board);
  return html(
    "div",
    { class: "boards" },
    panel("JAM", "Claim all three roads through one town.", roadMap(roadsThrough, claim)),
    panel("Tic-tac-toe", "Claim three squares in a line.", html("div", { class: "grid" }, ...places)),
    panel("Fifteen", "Claim three cards that add to 15.", html("div", { class: "hand" }, ...cards)),
  );
}

/**
 * @param {Standing} standing
 * @param {number} you 0 if you moved first.
 */
function commentary([wonByX, wonByO, replies, outcome], you) {
  const line = [...wonByX, ...wonByO];
  const winner = [wonByX, wonByO][you].length > 0 ? "You win" : "The computer wins";
  if (line.length > 0) return `${winner}, with ${line.join(", ")}.`;
  if (replies.length === 0) return "A draw, in all three games.";
  const outlook = outcome === "draw" ? "With best play this is a draw." : "The computer can now force a win.";
  return `Your move, as ${signs[you]}. ${outlook}`;
}

/** @type {import("./main.js").View} */
export async function jamView({ lifetime }) {
  const rules = await readText("jam.quod");
  const [square, roadsThrough] = /** @type {number[][][]} */ (await valueOf(rules, "layout"));
  const nextSignal = latestOnly(lifetime);
  const status = html("p", { class: "status", role: "status" });
  /** @type {number[]} The roads in the order they were claimed. */
  let history = [];
  let you = 0;
  let isYourMove = false;

  const table = boards(square, roadsThrough, (road) => isYourMove && !history.includes(road) && go([...history, road]));
  const undo = button("Undo", () => go(history.slice(0, history.length % 2 === you ? -2 : -1)));

  /** @param {number[]} winning */
  const paint = (winning) => {
    for (const piece of table.querySelectorAll("[data-road]")) {
      const road = Number(piece.getAttribute("data-road"));
      const sign = history.includes(road) ? signs[history.indexOf(road) % 2] : "";
      piece.setAttribute("data-owner", sign);
      piece.classList.toggle("winning", winning.includes(road));
      piece.ariaLabel = `${piece.getAttribute("data-name")}, ${sign || "free"}`;
      piece.querySelector(".sign")?.replaceChildren(glyphs[signs.indexOf(sign)] ?? "");
    }
    undo.disabled = history.length <= you;
  };

  /**
   * @param {number[]} moves
   * @returns {Promise<void>}
   */
  const go = async (moves) => {
    [history, isYourMove] = [moves, false];
    paint([]);
    status.textContent = "Thinking…";
    const [xs, os] = [0, 1].map((player) => moves.filter((_, i) => i % 2 === player));
    const standing = /** @type {Standing} */ (await valueOf(rules, `position({${xs}}, {${os}})`, nextSignal()));
    const [wonByX, wonByO, replies] = standing;
    if (replies.length > 0 && moves.length % 2 !== you) return go([...moves, shuffled(replies)[0]]);
    isYourMove = replies.length > 0;
    paint([...wonByX, ...wonByO]);
    status.textContent = commentary(standing, you);
  };

  /** @param {number} player */
  const newGame = (player) => {
    you = player;
    return go([]);
  };
  await newGame(0);
  const story = introduction(
    "Three games that are one",
    "Move in any of them, and the move appears in all three. The computer never makes a mistake. Can you hold it " +
      "to a draw by looking only at the map, which is John Michon's game of JAM?",
  );
  const bar = html(
    "div",
    { class: "bar" },
    status,
    undo,
    button("New game", () => newGame(0)),
    button("Computer starts", () => newGame(1)),
  );
  return html("div", {}, story, bar, table);
}
