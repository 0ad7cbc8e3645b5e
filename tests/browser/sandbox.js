// An empty folder to run `shark` in, and a browser to open its pages with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "shark-browser-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Runs `shark`, which must end with this exit code. Returns what it printed.
 * @type {(code: number, ...words: string[]) => string}
 */
export function sharkExiting(code, ...words) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.env.SHARK ?? "shark", words, options);
  assert.equal(status, code, stderr);
  return stdout;
}

/** @type {(...words: string[]) => string} */
export const shark = (...words) => sharkExiting(0, ...words);

/**
 * Runs `use` on a page in the folder, and fails on any error, warning or request from it.
 * @param {string} name
 * @param {{width?: number, height?: number}} window
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
export async function visit(name, { width = 1280, height = 800 }, use) {
  const address = pathToFileURL(join(folder, name)).href;
  const page = await browser.newPage({ viewport: { width, height }, offline: true });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}
