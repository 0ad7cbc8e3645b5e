// Opens pages as a user does, and holds what they show to `shark solve` and to the text trace.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, shark, visit } from "./sandbox.js";

/** @typedef {import("playwright-core").Page} Page */

const LARGEST_OFFICIAL_PAGE_BYTES = 4_000_000;
const SMALL_TORNADO = "5\n0 0 0 0 0\n0 0 0 0 0\n0 100 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n";
const SMALL_FIREBALL = "4 2 3\n1 1 5 2 2\n1 4 7 1 6\n";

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
 * Runs `use` on the puzzle's page.
 * @param {{puzzle: string, name?: string, flags?: string[], width?: number, height?: number}} options
 * @param {(page: Page) => Promise<void>} use
 */
function withPage({ puzzle, name = "puzzle.in", flags = [], ...window }, use) {
  writeFileSync(join(folder, name), puzzle);
  shark("trace", name, "--quiet", "--html", "page.html", ...flags);
  return visit("page.html", window, async (page) => {
    await use(page);
    await picture(page);
  });
}

/**
 * Whether all of each element can be seen: nothing clips or covers its top or its bottom.
 * @type {(page: Page, selector: string) => Promise<boolean[]>}
 */
const inSight = (page, selector) =>
  page.locator(selector).evaluateAll((elements) =>
    elements.map((element) => {
      const { left, width, top, bottom } = element.getBoundingClientRect();
      const shownAt = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
      return shownAt(top + 1) && shownAt(bottom - 1);
    }),
  );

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

test("the list of merges keeps its place after a click, and starts at the top on a new step", () =>
  withPage({ puzzle: generated("fireball -n 20 -m 400 -k 5") }, async (page) => {
    const scrolled = () => page.locator("#explanation").evaluate((list) => list.scrollTop);
    await page.click("#forward");
    await page.getByText("Show more").click();
    const card = page.locator(".sums").nth(30);
    await card.scrollIntoViewIfNeeded();
    const place = await scrolled();
    assert.ok(place > 0);
    await card.click();
    assert.equal(await scrolled(), place);
    assert.equal(await card.getAttribute("aria-pressed"), "true");
    assert.ok(await card.evaluate((button) => button === document.activeElement));
    await page.keyboard.press("ArrowRight");
    assert.equal(await scrolled(), 0);
  }));

test("a click on a cell scrolls to its merge, even one that is not listed yet", () =>
  withPage({ puzzle: generated("fireball -n 20 -m 400 -k 5") }, async (page) => {
    const explained = shark("trace", "puzzle.in", "--steps", "1", "--explain");
    const merges = [...explained.matchAll(/meet in \((\d+), (\d+)\)/g)];
    await page.click("#forward");
    await picture(page);
    const { width } = await page.locator("#stage").boundingBox();
    // The numbers of the rows and columns take 24 pixels, and the frame 2.
    const middle = (number) => 24 + ((number - 0.5) * (width - 26)) / 20;
    for (const [words, row, column] of [merges.at(-1), merges[9]]) {
      await page.click("#stage", { position: { x: middle(column), y: middle(row) } });
      const chosen = ".sums[aria-pressed=true]";
      assert.ok((await page.locator(chosen).innerText()).includes(words));
      assert.deepEqual(await inSight(page, chosen), [true]);
    }
  }));

test("Space presses a focused button, and otherwise plays", () =>
  withPage({ puzzle: generated("tornado -n 9") }, async (page) => {
    await page.focus("#forward");
    await page.keyboard.press("Space");
    assert.equal(await number(page, "step"), "1");
    assert.equal(await page.locator("#play").innerText(), "Play");
    await page.locator("#forward").blur();
    await page.keyboard.press("Space");
    assert.equal(await page.locator("#play").innerText(), "Pause");
  }));

for (const flags of ["tornado -n 7", "tornado -n 7 --max-value 1000000000"]) {
  test(`${flags}: a low screen shows all of a move's shares`, () =>
    withPage({ puzzle: generated(flags), width: 1366, height: 620 }, async (page) => {
      for (const key of ["ArrowRight", "ArrowRight", "n", "End"]) {
        await page.keyboard.press(key);
        assert.deepEqual(await inSight(page, ".share"), Array(10).fill(true));
      }
    }));
}

test("an excerpt says that it is one", async () => {
  const puzzle = generated("tornado -n 7");
  await withPage({ puzzle }, async (page) => assert.ok(await page.locator("#excerpt").isHidden()));
  await withPage({ puzzle, flags: ["--steps", "3..9"] }, async (page) => {
    assert.equal(await page.locator("#excerpt").innerText(), "Excerpt: steps 3 to 9 of 48");
    await page.keyboard.press("End");
    assert.match(await page.locator("#verdict").innerText(), /^Answer to the whole puzzle/);
  });
});

test("an excerpt of one step shows that step's arithmetic", () =>
  withPage({ puzzle: generated("tornado -n 7"), flags: ["--steps", "3"] }, async (page) => {
    assert.equal(await number(page, "step"), "3");
    assert.equal(await page.locator(".share").count(), 10);
  }));

test("Space on a button that has run out does nothing, and Escape lets go of a cell", () =>
  withPage({ puzzle: SMALL_FIREBALL }, async (page) => {
    await page.click("#next-change");
    await page.click(".sums");
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".sums[aria-pressed=true]").count(), 0);
    await page.focus("#next-change");
    for (let press = 0; press < 4; press++) await page.keyboard.press("Space");
    assert.equal(await page.locator("#next-change").getAttribute("aria-disabled"), "true");
    assert.equal(await page.locator("#play").innerText(), "Play");
    assert.notEqual(await number(page, "step"), "0");
  }));
