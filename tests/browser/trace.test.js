// Opens pages as a user does, and holds what they show to `shark solve` and to the text trace.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const LARGEST_OFFICIAL_PAGE_BYTES = 4_000_000;
const SMALL_TORNADO = "5\n0 0 0 0 0\n0 0 0 0 0\n0 100 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n";
const SMALL_FIREBALL = "4 2 3\n1 1 5 2 2\n1 4 7 1 6\n";

const folder = mkdtempSync(join(tmpdir(), "shark-browser-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(...words: string[]) => string} */
const shark = (...words) =>
  execFileSync(process.env.SHARK ?? "shark", words, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });

/** @type {(flags: string) => string} */
const generated = (flags) => shark("gen", ...flags.split(" "));

/** @type {(page: Page, id: string) => Promise<string>} */
const number = async (page, id) => (await page.locator(`#${id}`).innerText()).replaceAll(",", "");

/** @type {(page: Page) => Promise<string>} */
async function picture(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.evaluate(() => document.querySelector("canvas")?.toDataURL() ?? "");
}

/**
 * Runs `use` on the puzzle's page, and fails on any error, warning or request from it.
 * @param {{puzzle: string, name?: string, flags?: string[], width?: number}} options
 * @param {(page: Page) => Promise<void>} use
 */
async function withPage({ puzzle, name = "puzzle.in", flags = [], width = 1280 }, use) {
  writeFileSync(join(folder, name), puzzle);
  shark("trace", name, "--quiet", "--html", "page.html", ...flags);
  const address = pathToFileURL(join(folder, "page.html")).href;
  const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  try {
    await page.goto(address);
    await use(page);
    await picture(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** @param {Page} page */
async function assertShowsTheAnswer(page) {
  const answer = shark("solve", "puzzle.in").trim();
  assert.ok(await page.locator("#answer").isVisible());
  assert.deepEqual([await number(page, "answer"), await number(page, "total")], [answer, answer]);
}

/** @type {(page: Page, step: number | bigint) => Promise<void>} */
async function assertShowsStep(page, step) {
  assert.equal(await number(page, "step"), `${step}`);
  const expected = shark("trace", "puzzle.in", "--steps", `${step}`).split("\n").slice(1, -2);
  await page.getByText("This step as text").click();
  await page.waitForFunction(
    (heading) => document.querySelector("textarea")?.value.startsWith(heading),
    `step ${step} `,
  );
  const shown = await page.locator("#text").inputValue();
  assert.ok(shown === `${expected.join("\n")}\n`, `step ${step} differs from the text trace`);
  await page.getByText("This step as text").click();
  await page.getByText("This step as text").blur();
}

for (const [flags, lastStep] of Object.entries({
  "tornado -n 5": 24,
  "fireball -n 5 -m 12 -k 12": 12,
})) {
  test(`${flags}: every step matches the text trace, up to the answer`, () =>
    withPage({ puzzle: generated(flags) }, async (page) => {
      const start = await picture(page);
      for (let step = 1; step <= lastStep; step++) {
        assert.ok(await page.locator("#answer").isHidden());
        await (step % 2 ? page.keyboard.press("ArrowRight") : page.click("#forward"));
        await assertShowsStep(page, step);
      }
      await assertShowsTheAnswer(page);
      assert.notEqual(await picture(page), start);
      await page.click("#back");
      await page.keyboard.press("ArrowLeft");
      await assertShowsStep(page, lastStep - 2);
      await page.click("#first");
      await assertShowsStep(page, 0);
    }));

  test(`${flags}: playing can be paused, and stops at the answer`, () =>
    withPage({ puzzle: generated(flags), width: 390 }, async (page) => {
      await page.click("#play");
      await page.waitForFunction(() => document.getElementById("step")?.textContent !== "0");
      await page.keyboard.press("Space");
      assert.equal(await page.locator("#play").innerText(), "Play");
      const paused = await number(page, "step");
      await page.selectOption("#speed", "10");
      await page.keyboard.press("+");
      assert.equal(await page.locator("#speed").inputValue(), "30");
      await page.waitForTimeout(200);
      assert.equal(await number(page, "step"), paused);
      await page.click("#play");
      await page.locator("#answer").waitFor();
      await assertShowsTheAnswer(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    }));
}

for (const [flags, lastStep] of Object.entries({
  "tornado -n 499": 249_000,
  "fireball -n 50 -m 2500 -k 1000": 1_000,
  "fireball -n 50 -m 2500 -k 1000 --shape chain": 1_000,
  "fireball -n 50 -m 2500 -k 1000 --shape never-meet": 1_000,
})) {
  test(`${flags}: the page is small, and seeks both ways to the answer`, () =>
    withPage({ puzzle: generated(flags) }, async (page) => {
      assert.ok(statSync(join(folder, "page.html")).size < LARGEST_OFFICIAL_PAGE_BYTES);
      for (let tenth = 0; tenth < 10; tenth++) await page.keyboard.press("PageDown");
      assert.equal(await number(page, "step"), `${lastStep}`);
      await assertShowsTheAnswer(page);
      await page.keyboard.press("z");
      await page.locator("#slider").fill("7");
      await assertShowsStep(page, 7);
      await page.keyboard.press("End");
      await assertShowsStep(page, lastStep);
    }));
}

test("a move shows its ten shares, and the next spill is a key away", () =>
  withPage({ puzzle: SMALL_TORNADO }, async (page) => {
    await page.keyboard.press("n");
    const shares = await page.locator(".share b").allInnerTexts();
    assert.deepEqual(shares, ["2", "10", "7", "1", "5", "55", "10", "7", "1", "2"]);
    assert.equal(await number(page, "total"), "5");
  }));

test("a merge shows its arithmetic, and its cell can be picked", () =>
  withPage({ puzzle: SMALL_FIREBALL }, async (page) => {
    await page.click("#next-change");
    const sums = await page.locator(".sums").innerText();
    assert.match(sums, /\(5 \+ 7\) \/ 5 = 12 \/ 5 = 2\n.*\n\(2 \+ 1\) \/ 2 = 3 \/ 2 = 1\n/);
    await page.click(".sums");
    assert.match(await page.locator("#caption").innerText(), /^\(1, 3\) holds mass 2, speed 1/);
  }));

test("the largest values are exact", async () => {
  for (const flags of ["tornado -n 41", "fireball -n 9 -m 81 -k 30"]) {
    await withPage({ puzzle: generated(`${flags} --max-value 1000000000`) }, async (page) => {
      await page.keyboard.press("Shift+ArrowRight");
      await assertShowsStep(page, 10);
      await page.click("#last");
      await assertShowsTheAnswer(page);
    });
  }
});

test("a page can start at any step, even one past 2^53", async () => {
  for (const [flags, first] of Object.entries({
    "tornado -n 7": 17n,
    "fireball -n 7 -m 9 -k 1000000000000000000": 10n ** 18n - 4n,
  })) {
    await withPage({ puzzle: generated(flags), flags: ["--steps", `${first}..`] }, async (page) => {
      await page.keyboard.press("ArrowRight");
      await assertShowsStep(page, first + 1n);
      await page.keyboard.press("End");
      await assertShowsTheAnswer(page);
    });
  }
});

test("a puzzle without balls or steps opens at its answer", () =>
  withPage({ puzzle: "1 0 0\n" }, async (page) => {
    await page.keyboard.press("Space");
    await assertShowsTheAnswer(page);
  }));

test("a file's name stays text", () => {
  const name = `<img src=x onerror="console.error(1)">&amp;<!--.in`;
  return withPage({ puzzle: SMALL_FIREBALL, name }, async (page) => {
    assert.equal(await page.locator("#name").innerText(), name);
  });
});
