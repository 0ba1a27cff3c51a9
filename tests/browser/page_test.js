// The page, as a student uses it, in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, openPage, quod, startServer } from "./session.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launchChromium();
const server = await startServer();
const folder = mkdtempSync(join(tmpdir(), "quod-"));
after(async () => {
  server.stop();
  rmSync(folder, { recursive: true });
  await browser.close();
});

/**
 * @param {string} name
 * @param {() => string} address
 * @param {(page: Page) => Promise<void>} steps
 * @param {number} [width]
 */
function visit(name, address, steps, width) {
  test(name, async () => {
    /** @type {string[]} */
    const faults = [];
    const page = await openPage(browser, address(), faults, width);
    await steps(page).finally(() => page.close());
    assert.deepEqual(faults, []);
  });
}

/** @param {string} section */
const at = (section) => () => `${server.address}#${section}`;
/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const sees = (page, text) => page.getByText(text).first().waitFor();
/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, answer: string) => Promise<void>} */
async function offer(page, answer) {
  await page.getByLabel("Your invariant").fill(answer);
  await page.keyboard.press("Enter");
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function check(page, text) {
  await page.getByLabel("Rules and claims").fill(text);
  await press(page, "Check");
}

visit("a lesson is finished after a wrong answer, and is remembered", at("lessons"), async (page) => {
  await offer(page, "x % 2 == z");
  await sees(page, "nothing is named z");
  assert.equal(await page.locator(".problem mark").textContent(), "z");
  await offer(page, "x % 2 == 0");
  await sees(page, "a move can break it");
  assert.equal(await page.locator(".result .frames svg").count(), 2);

  assert.equal(await page.locator(".hint").count(), 0);
  await press(page, "Hint 1 of 3");
  assert.equal(await page.locator(".hint").count(), 1);
  await offer(page, "(x - y) % 2 != 1");
  await sees(page, "That is a proof.");

  await page.reload();
  await page.getByRole("heading", { name: "Seven cups" }).waitFor();
  assert.equal(await page.locator(".contents .done").count(), 1);
});

visit("a puzzle is played by keyboard, watched, and undone", at("lessons/cups"), async (page) => {
  await page.getByLabel("Watch").fill("count(c in cups where c == up)");
  await sees(page, "Now 0.");
  for (const cup of ["2: down", "5: down"]) await page.getByRole("button", { name: cup }).press("Enter");
  await sees(page, "Now 2.");
  assert.equal(await page.locator(".plot").getAttribute("aria-label"), "By move: 0, 2");
  assert.equal(await page.getByRole("button", { name: ": up" }).count(), 2);
  await press(page, "Undo");
  await sees(page, "Now 0.");
});

visit("the solitaire is won with 8 cards, and not with 6", at("solitaire"), async (page) => {
  /** @param {number} size */
  const playOut = async (size) => {
    await page.getByLabel("N =").selectOption(String(size));
    for (let left = size; ; left -= 2) {
      await sees(page, left === size ? "Start." : `Move ${(size - left) / 2}.`);
      const cards = page.locator(".stage .part");
      const numbers = (await cards.locator(".large").allTextContents()).map(Number);
      assert.equal(numbers.length, left);
      const first = numbers.findIndex((number, i) => (number + numbers[(i + 1) % left]) % 2 === 0);
      if (first < 0) return left;
      for (const place of [first, (first + 1) % left]) await cards.nth(place).click();
    }
  };
  assert.equal(await playOut(8), 0);
  await sees(page, "You won");
  assert.equal(await playOut(6), 2);
  await sees(page, "Stuck.");
});

visit("a move in JAM appears in all three games, and the computer is not beaten", at("jam"), async (page) => {
  await page.locator('.map [data-road="5"] rect').click();
  await page.locator('.grid [data-owner="O"]').waitFor();
  assert.equal(await page.locator('[data-road="5"][data-owner="X"]').count(), 3);
  const reply = Number(await page.locator('.hand [data-owner="O"]').getAttribute("data-road"));
  assert.ok([2, 4, 6, 8].includes(reply), "only a corner answers the centre");

  await press(page, "Computer starts");
  const status = page.getByRole("status");
  for (;;) {
    await status.filter({ hasNotText: "Thinking" }).waitFor();
    if (!(await status.textContent())?.includes("Your move")) break;
    await page.locator('.hand [data-owner=""]').first().click();
  }
  assert.match((await status.textContent()) ?? "", /The computer wins|A draw/);
});

visit("three Quads cards are completed, and four are judged", at("quads"), async (page) => {
  for (const card of ["1 green nautilus", "1 yellow nautilus", "3 blue icosahedron"]) await press(page, card);
  await sees(page, "The fourth card is 3 red icosahedron.");
  await press(page, "3 red circle");
  await sees(page, "These four are not a quad.");
  assert.deepEqual(await page.locator(".attributes .bad th").allTextContents(), ["Shape"]);
});

visit("the workbench draws a counterexample, and plays a puzzle", at("workbench"), async (page) => {
  await press(page, "Check");
  await sees(page, "Checked 2 claims.");
  assert.equal(await page.locator(".finding").first().locator("svg .card").count(), 6);
  await press(page, "Play jugs");
  await press(page, "fill");
  await press(page, "pour(3)");
  await sees(page, "Move 2.");
  assert.deepEqual(await page.locator(".stage .count").allTextContents(), ["3", "2"]);
});

visit("the workbench marks a mistake in place, and keeps text as text", at("workbench"), async (page) => {
  await check(page, "use quads\ntheorem t: red != gren");
  await sees(page, "did you mean green?");
  assert.equal(await page.locator(".editor .line:nth-child(2) mark").textContent(), "gren");
  await check(page, 'theorem t "<img src=x> & <b>bold</b>": true');
  await sees(page, "Checked 1 claim.");
  assert.equal(await page.locator(".description").textContent(), "<img src=x> & <b>bold</b>");
  assert.equal(await page.locator("main img").count(), 0);
});

visit(
  "no section is wider than a phone",
  at(""),
  async (page) => {
    const sections = {
      "lessons/games": ".stage svg",
      solitaire: ".plot",
      jam: ".map",
      quads: ".deck",
      workbench: ".editor",
    };
    for (const [section, sign] of Object.entries(sections)) {
      await page.goto(at(section)());
      await page.locator(sign).waitFor();
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360, section);
    }
  },
  360,
);

function writeReport() {
  const [source, report] = [join(folder, "a.quod"), join(folder, "a.html")];
  writeFileSync(source, "use set\nshow third: complete(Card(1, red, open, oval), Card(2, green, solid, diamond))");
  execFileSync(quod, ["check", source, "--html", report]);
  return pathToFileURL(report).href;
}

visit("the printed report draws a card with no help from a server", writeReport, async (page) => {
  const symbols = page.locator(".card .symbol.striped");
  assert.equal(await symbols.count(), 3);
  assert.equal(await symbols.first().evaluate((symbol) => getComputedStyle(symbol).stroke), "rgb(111, 63, 168)");
});
