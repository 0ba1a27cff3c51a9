// A running `quod serve`, and a Chromium to look at it with. The environment variable QUOD names the program.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const quod = process.env.QUOD ?? "quod";
const patienceMilliseconds = 120_000;

/** Playwright adds --no-sandbox unless it is told not to, and only root needs that. */
export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on PATH");
  return chromium.launch({ executablePath, chromiumSandbox: process.getuid?.() !== 0, args: ["--disable-quic"] });
}

/** @param {string[]} options */
export async function startServer(...options) {
  const server = spawn(quod, ["serve", "--port", "0", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data", { signal: AbortSignal.timeout(patienceMilliseconds) });
  return { address: String(line).trim(), stop: () => server.kill() };
}

/**
 * A page with nothing remembered. Whatever goes wrong in it is added to `faults`.
 * @param {import("playwright-core").Browser} browser
 * @param {string} address
 * @param {string[]} faults
 * @param {number} width
 */
export async function openPage(browser, address, faults, width = 1280) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  page.setDefaultTimeout(patienceMilliseconds);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).host !== new URL(address).host && faults.push(request.url()));
  await page.goto(address);
  return page;
}
