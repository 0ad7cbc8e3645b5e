// Holds what the report pages say to their CSV files, and checks that nothing is cut off.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, shark, sharkExiting, visit } from "./sandbox.js";

/** @typedef {import("playwright-core").Page} Page */

const TORNADO = "3\n0 0 0\n10 0 0\n0 0 0\n";
const LONG_NAME = "a-name-that-goes-on".repeat(9);

/** @type {(line: string, code?: number) => string} */
const run = (line, code = 0) => sharkExiting(code, ...line.split(" "), "--out", "out");

/**
 * The rows of a report that has no quoted field.
 * @type {(name: string) => Record<string, string>[]}
 */
function rows(name) {
  const lines = readFileSync(join(folder, "out", name), "utf8")
    .trim()
    .split("\n");
  const [header, ...fields] = lines.map((line) => line.split(","));
  return fields.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at]])));
}

/** @type {(page: Page, title: string) => import("playwright-core").Locator} */
const figure = (page, title) =>
  page.locator("figure", { has: page.locator(`h3:text-is("${title}")`) });

/**
 * The nanoseconds in a text such as `1.25 µs`.
 * @type {(text: string) => number}
 */
function nanoseconds(text) {
  const [number, unit] = text.split(" ");
  return Number(number) * 1000 ** ["ns", "µs", "ms", "s"].indexOf(unit);
}

/** @param {Page} page */
async function assertNothingIsCutOff(page) {
  const cutOff = await page.locator("html, figure, table, th, td").evaluateAll((elements) =>
    elements
      .filter((element) => {
        const isPastTheWindow = element.getBoundingClientRect().right > innerWidth;
        return isPastTheWindow || element.scrollWidth > element.clientWidth + 1;
      })
      .map((element) => `${element.tagName} ${element.innerText.slice(0, 60)}`),
  );
  assert.deepEqual(cutOff, []);
}

/** @param {Page} page */
async function assertNoNumberIsBroken(page) {
  const broken = await page.locator("td:not(.name), th, .time").evaluateAll((cells) =>
    cells
      .flatMap((cell) => [...cell.childNodes].filter((node) => node instanceof Text))
      .flatMap((text) =>
        [...text.data.matchAll(/\d[\d,.]*\d/g)].filter(({ 0: digits, index }) => {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + digits.length);
          return range.getClientRects().length > 1;
        }),
      )
      .map(({ input }) => input),
  );
  assert.deepEqual(broken, []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

/** @param {Page} page */
async function assertAColourMeansOneThing(page) {
  const pairs = await page
    .locator(".legend li")
    .evaluateAll((entries) =>
      entries.map((entry) => [entry.firstChild.style.background, entry.innerText.split(" ∝")[0]]),
    );
  const names = new Map(pairs);
  for (const [colour, name] of pairs) assert.equal(names.get(colour), name);
  assert.equal(new Set(names.values()).size, names.size);
}

/**
 * Runs `use` on the latest report, after the checks that hold for every page.
 * @param {(page: Page) => Promise<void>} use
 */
function withReport(use) {
  return visit("out/report.html", {}, async (page) => {
    // The widest of the usual fonts.
    await page.addStyleTag({ content: 'body { font-family: "DejaVu Sans" }' });
    for (const width of [600, 900, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      await assertNothingIsCutOff(page);
    }
    await page.setViewportSize({ width: 360, height: 800 });
    await assertNoNumberIsBroken(page);
    await page.setViewportSize({ width: 1280, height: 800 });
    await assertAColourMeansOneThing(page);
    await use(page);
  });
}

test("a run's page names its slowest cases, and plots against N", () => {
  run("run tornado -n 5..61 --count 200 --html");
  const total = (row) => Number(row.load_ns) + Number(row.solve_ns);
  const slowest = rows("timings.csv").toSorted((a, b) => total(b) - total(a));
  const expected = slowest.slice(0, 10).map((row) => row.case);
  return withReport(async (page) => {
    const lead = await page.locator(".lead").innerText();
    assert.match(lead, /^200 cases: 200 ok, 0 mismatched, 0 invalid/);
    assert.ok(lead.includes(`The slowest is ${expected[0]}.`));
    const named = figure(page, "The slowest cases").locator("td:first-child");
    assert.deepEqual(await named.allInnerTexts(), expected);
    assert.ok(await figure(page, "Time against N").locator("svg").isVisible());
  });
});

test("cases of one size get bars of their medians, and no growth law", () => {
  run("run tornado -n 21 --count 101 --kernel scalar --html");
  const times = rows("timings.csv").map((row) => Number(row.solve_ns));
  const median = times.toSorted((a, b) => a - b)[50];
  return withReport(async (page) => {
    const shown = await figure(page, "Time for one case").locator(".time").last().innerText();
    assert.ok(Math.abs(nanoseconds(shown) / median - 1) < 0.02, `${shown}, not ${median} ns`);
    assert.equal(await page.locator("svg, sup").count(), 0);
  });
});

test("a batch's page counts its faulty cases, and their names stay text", () => {
  mkdirSync(join(folder, "mine"));
  const write = (name, text) => writeFileSync(join(folder, "mine", name), text);
  write(`${LONG_NAME}.in`, TORNADO);
  write("<b>wrong.in", `${TORNADO}11\n`);
  write("short.in", "3\n0 0 0\n0 0\n0 0 0\n");
  write(`word-${LONG_NAME}.in`, "3\n0 0 0\n0 x 0\n0 0 0\n");
  run("solve mine --html", 1);
  return withReport(async (page) => {
    assert.match(
      await page.locator(".lead").innerText(),
      /^4 cases: 1 ok, 1 mismatched, 2 invalid/,
    );
    const faulty = await page.locator("table").first().innerText();
    assert.match(faulty, /mine\/<b>wrong\.in\s+mismatch/);
    assert.match(faulty, /mine\/short\.in\s+invalid/);
  });
});

test("a benchmark's page starts with what the terminal ends with, and has a line for each row", () => {
  const printed = run("bench tornado -n 5,11,21 -j 1,2 --time 0.002");
  return withReport(async (page) => {
    const finding = await page.locator(".lead p").first().innerText();
    assert.match(finding, /^tornado: \w+ is .* as fast as \w+ at N = 21/);
    assert.ok(printed.replaceAll("\n  ", " ").trimEnd().split("\n\n").at(-1).includes(finding));
    assert.equal(await page.locator("tbody tr:has(td)").count(), rows("bench.csv").length);
    assert.match(await page.locator("ul.note").innerText(), /auto is the kernel that shark picks/);
  });
});

test("a sweep over M and K is plotted against each", () => {
  run("bench fireball -n 9 -m 5,20,60 -k 2,8 --stage solve --kernel simd -j 1 --time 0.002");
  return withReport(async (page) => {
    const titles = await page.locator("h3", { hasText: "Time against" }).allInnerTexts();
    const againstM = [2, 8].map((k) => `Time against M, K = ${k}`);
    const againstK = [5, 20, 60].map((m) => `Time against K, M = ${m}`);
    assert.deepEqual(titles, [...againstM, ...againstK]);
    const dots = figure(page, againstM[0]).locator("circle");
    const places = await dots.evaluateAll((all) => all.map((dot) => dot.getAttribute("cx")));
    assert.equal(new Set(places).size, 3);
  });
});

test("one size gets bars for its stages and for their rivals, and the widest tables fit", () => {
  const bench = "bench fireball -n 6 -k 9 -j 1 --time 0.002 --threshold 1e9".split(" ");
  bench.push("--against", `${LONG_NAME}=${process.env.SHARK} solve`, "--out", "out");
  shark(...bench);
  shark(...bench, "--baseline", "out");
  return withReport(async (page) => {
    assert.equal(await page.locator("svg").count(), 0);
    const titles = await page.locator("figure h3").allInnerTexts();
    const stages = await figure(page, titles[0]).locator(".bars").innerText();
    assert.match(titles.join(), /^Each stage at .*The solve stage at .*The end-to-end stage at /);
    assert.ok(stages.includes("solve") && !stages.includes("reference"), stages);
    const lead = await page.locator(".lead").innerText();
    assert.match(lead, /just to start/);
    assert.match(lead, /0 regressions among the 8 rows/);
  });
});

test("a narrow sweep has labels on its axis, and a pairing leads its page", () => {
  run("bench tornado -n 301,401,499 --batch 2 --kernel simd --vs scalar --time 0.002");
  return withReport(async (page) => {
    const labels = await figure(page, "Time against N").locator("svg text").allTextContents();
    assert.ok(labels.filter((label) => /^\s*[345]\d\d\s*$/.test(label)).length >= 2, `${labels}`);
    assert.match(await page.locator(".lead").innerText(), /3 rows against scalar/);
  });
});
