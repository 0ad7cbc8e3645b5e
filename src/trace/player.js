// The controls. A puzzle's script defines `createScene(tape)`, which reads its part of the tape.

/**
 * One puzzle's side of the page. An index counts steps from the first on the page.
 * @typedef {object} Scene
 * @property {number} size The grid's side.
 * @property {number} margin How many cells to show around the grid.
 * @property {string} totalLabel
 * @property {string} changeLabel What to call a step that changes the total.
 * @property {string} legend
 * @property {number} seconds About how long playing it all should take at first.
 * @property {(index: number) => void} seek
 * @property {(view: View, phase: number) => void} draw The step's motion is over at phase 1.
 * @property {() => Place} focus Where the action is.
 * @property {(pick: (place: Place) => void, picked: Place | null) => Node[]} story
 * @property {(place: Place) => string} inspect What a cell holds.
 * @property {() => string[]} rows The state, as the text trace has it.
 */

/** In steps a second. */
const SPEEDS = [0.5, 1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000];
/** Faster steps are shown without their motion. */
const FASTEST_ANIMATED = 5;
const MOTION_SECONDS = 0.7;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

const tape = readTape(byId("tape").textContent);
const scene = createScene(tape);
const totals = readTotals(tape);
const lastIndex = totals.length - 1;
const [firstStep, lastStep] = [BigInt(tape.facts.firstStep), BigInt(tape.facts.lastStep)];

const player = {
  index: 0,
  phase: 1,
  isPlaying: false,
  isZoomed: false,
  /** The part of a step that playing has earned, and not yet made. */
  credit: 0,
  /** @type {Place | null} */
  picked: null,
  /** @type {View | null} */
  view: null,
  /**
   * When the latest frame was drawn, while another is on its way.
   * @type {number | null}
   */
  frameTime: null,
};

const speed = () => Number(byId("speed").value);
const stepNumber = () => firstStep + BigInt(player.index);
const nextChange = () => {
  const total = totals[player.index];
  return totals.findIndex((other, index) => index > player.index && other !== total);
};

/** @type {(target: number, isAnimated?: boolean) => void} */
function goTo(target, isAnimated = false) {
  const index = Math.max(0, Math.min(target, lastIndex));
  player.phase = isAnimated && index > player.index && !REDUCED_MOTION.matches ? 0 : 1;
  player.index = index;
  player.isPlaying &&= index < lastIndex;
  scene.seek(index);
  refresh();
}

/** @type {(target: number, isAnimated?: boolean) => void} */
function pauseAt(target, isAnimated = false) {
  player.isPlaying = false;
  goTo(target, isAnimated);
}

function togglePlaying() {
  player.isPlaying = !player.isPlaying;
  player.credit = player.index === lastIndex ? 0 : 1;
  goTo(player.isPlaying && player.index === lastIndex ? 0 : player.index);
}

function toggleZoom() {
  player.isZoomed = !player.isZoomed;
  refresh();
}

function goToNextChange() {
  if (nextChange() >= 0) pauseAt(nextChange(), true);
}

/** @param {number} notches */
function changeSpeed(notches) {
  const menu = byId("speed");
  menu.selectedIndex = Math.max(0, Math.min(menu.selectedIndex + notches, menu.length - 1));
}

/**
 * Picks a cell, or lets go of the one that is picked.
 * @param {Place} place
 */
function pick(place) {
  const isInside = place.every((index) => index >= 0 && index < scene.size);
  player.picked = isInside && `${place}` !== `${player.picked}` ? place : null;
  refresh();
}

/** Brings the text up to date, and asks for a frame. */
function refresh() {
  const { index, isPlaying, picked } = player;
  byId("step").textContent = grouped(stepNumber());
  byId("total").textContent = grouped(totals[index]);
  byId("verdict").hidden = index < lastIndex;
  byId("slider").value = index;
  byId("slider").ariaValueText = `step ${stepNumber()}`;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  byId("zoom").ariaPressed = `${player.isZoomed}`;
  byId("next-change").disabled = totals[index] === totals[lastIndex];
  byId("caption").textContent = picked
    ? `${placeName(picked)} holds ${scene.inspect(picked)}.`
    : `${scene.legend} Click a cell for details.`;
  byId("story").replaceChildren(...scene.story(pick, picked));
  if (byId("as-text").open) {
    const heading = `step ${stepNumber()} ${tape.facts.totalWord} ${totals[index]}`;
    byId("text").value = isPlaying ? "Pause to see it." : [heading, ...scene.rows(), ""].join("\n");
  }
  askForFrame();
}

function askForFrame() {
  if (player.frameTime !== null) return;
  player.frameTime = performance.now();
  requestAnimationFrame(drawFrame);
}

function drawFrame() {
  const now = performance.now();
  // A hidden tab gets no frames, and should not leap ahead when it is shown again.
  const seconds = Math.min((now - (player.frameTime ?? now)) / 1000, 0.25);
  const motionSeconds = MOTION_SECONDS / Math.max(1, player.isPlaying ? speed() : 1);
  player.phase = Math.min(1, player.phase + seconds / motionSeconds);
  if (player.isPlaying) {
    player.credit += seconds * speed();
    const steps = Math.floor(player.credit);
    player.credit -= steps;
    if (steps > 0) goTo(player.index + steps, speed() <= FASTEST_ANIMATED);
  }
  const closeTo = player.isZoomed ? (player.picked ?? scene.focus()) : null;
  const view = (player.view = openView(byId("stage"), scene, closeTo));
  scene.draw(view, player.phase);
  if (player.picked) outlineCell(view, player.picked, view.colour("ink"));
  player.frameTime = player.isPlaying || player.phase < 1 ? now : null;
  if (player.frameTime !== null) requestAnimationFrame(drawFrame);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const isForTarget = target.matches(event.key === " " ? "summary, select, textarea" : "textarea");
  if (isForTarget || event.ctrlKey || event.metaKey || event.altKey) return;
  const [stride, tenth] = [event.shiftKey ? 10 : 1, Math.ceil(lastIndex / 10)];
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": togglePlaying,
    arrowright: () => pauseAt(player.index + stride, stride === 1 && !event.repeat),
    arrowleft: () => pauseAt(player.index - stride),
    pagedown: () => pauseAt(player.index + tenth),
    pageup: () => pauseAt(player.index - tenth),
    home: () => pauseAt(0),
    end: () => pauseAt(lastIndex),
    n: goToNextChange,
    z: toggleZoom,
    "+": () => changeSpeed(1),
    "=": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };
  const action = actions[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}

/** The running total from first step to last, behind the slider. */
function drawCurve() {
  const SAMPLES = 400;
  const highest = Math.max(totals[0], totals[lastIndex], 1);
  const points = Array.from({ length: SAMPLES + 1 }, (_, sample) => {
    const along = sample / SAMPLES;
    return `${along},${1 - totals[Math.round(along * lastIndex)] / highest}`;
  });
  byId("curve").setAttribute("points", `0,1 ${points.join(" ")} 1,1`);
}

function fillSpeedMenu() {
  const speeds = SPEEDS.filter((speed) => speed <= Math.max(30, lastIndex));
  const usual = speeds.findLast((speed) => speed <= Math.max(1, lastIndex / scene.seconds));
  for (const speed of speeds) {
    const label = `${counted(speed, "step")}/s`;
    byId("speed").add(new Option(label, `${speed}`, false, speed === usual));
  }
}

byId("last-step").textContent = `of ${grouped(lastStep)}`;
byId("answer").textContent = grouped(BigInt(tape.facts.answer));
byId("total-label").textContent = scene.totalLabel;
byId("next-change").textContent = `Next ${scene.changeLabel}`;
byId("slider").max = lastIndex;
byId("slider").oninput = () => pauseAt(byId("slider").valueAsNumber);
byId("first").onclick = () => pauseAt(0);
byId("back").onclick = () => pauseAt(player.index - 1);
byId("play").onclick = togglePlaying;
byId("forward").onclick = () => pauseAt(player.index + 1, true);
byId("last").onclick = () => pauseAt(lastIndex);
byId("next-change").onclick = goToNextChange;
byId("zoom").onclick = toggleZoom;
byId("as-text").ontoggle = refresh;
byId("stage").onclick = (/** @type {MouseEvent} */ { offsetX, offsetY }) =>
  player.view && pick(placeAt(player.view, offsetX, offsetY));
addEventListener("keydown", onKey);
addEventListener("resize", askForFrame);
DARK.addEventListener("change", askForFrame);
fillSpeedMenu();
drawCurve();
goTo(0);
