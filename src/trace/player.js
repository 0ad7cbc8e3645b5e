// The controls. A puzzle's script defines `createScene(recording)`, which reads its part of the recording.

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
 * @property {(pick: (place: Place) => void) => Explanation} explain
 * @property {(place: Place) => string} inspect What a cell holds.
 * @property {() => string[]} rows The state, as the text trace has it.
 */

/**
 * The arithmetic of the latest step.
 * @typedef {object} Explanation
 * @property {Node[]} nodes
 * @property {(picked: Place | null) => void} [mark] Highlights what it says of the picked cell.
 * @property {(place: Place) => HTMLElement | undefined} [reveal] Finds what it says of a cell.
 */

/** In steps a second. */
const SPEEDS = [0.5, 1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000];
/** Faster steps are shown without their motion. */
const FASTEST_ANIMATED = 5;
const MOTION_SECONDS = 0.7;
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

const recording = readRecording(byId("recording").textContent);
const scene = createScene(recording);
const totals = readTotals(recording);
const lastIndex = totals.length - 1;
/** An excerpt's recording starts a step early, for the arithmetic of its first step. */
const firstIndex = Number(recording.facts.firstIndex);
const firstStep = BigInt(recording.facts.firstStep);
/** The puzzle's last step, which an excerpt may not reach. */
const lastStep = BigInt(recording.facts.lastStep);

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
  /** @type {Explanation | null} */
  explanation: null,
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
  const index = Math.max(firstIndex, Math.min(target, lastIndex));
  player.phase = isAnimated && index > player.index && !REDUCED_MOTION.matches ? 0 : 1;
  player.isPlaying &&= index < lastIndex;
  if (index !== player.index) enterStep(index);
  refresh();
}

/**
 * Only a new step replaces the explanation, so that a click in it loses neither place nor focus.
 * @param {number} index
 */
function enterStep(index) {
  player.index = index;
  scene.seek(index);
  player.explanation = scene.explain(pick);
  byId("explanation").replaceChildren(...player.explanation.nodes);
  byId("explanation").scrollTop = 0;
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

/**
 * Picks the clicked cell, and scrolls the explanation to what it says of that cell.
 * @param {MouseEvent} event
 */
function onStageClick({ offsetX, offsetY }) {
  if (!player.view) return;
  const place = placeAt(player.view, offsetX, offsetY);
  const entry = player.explanation?.reveal?.(place);
  pick(place);
  if (!entry || !player.picked) return;
  // `scrollIntoView` would move the whole page as well, and on a phone the grid out of sight.
  const panel = byId("explanation");
  const below = entry.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  panel.scrollTop += below - Math.max(0, panel.clientHeight - entry.offsetHeight) / 2;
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
  // A button that is disabled outright loses the focus, and Space would then go to the page.
  byId("next-change").ariaDisabled = `${totals[index] === totals[lastIndex]}`;
  byId("caption").textContent = picked
    ? `${placeName(picked)} holds ${scene.inspect(picked)}. Click it again to let go.`
    : `${scene.legend} Click a cell for details.`;
  player.explanation?.mark?.(picked);
  if (byId("as-text").open) {
    const heading = `step ${stepNumber()} ${recording.facts.totalWord} ${totals[index]}`;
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
  const view = openView(byId("stage"), scene, closeTo);
  player.view = view;
  scene.draw(view, player.phase);
  if (player.picked) outlineCell(view, player.picked, view.colour("ink"));
  player.frameTime = player.isPlaying || player.phase < 1 ? now : null;
  if (player.frameTime !== null) requestAnimationFrame(drawFrame);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const keyOwners = event.key === " " ? "button, summary, select, textarea" : "textarea";
  if (target.matches(keyOwners) || event.ctrlKey || event.metaKey || event.altKey) return;
  const stride = event.shiftKey ? 10 : 1;
  const tenth = Math.ceil(lastIndex / 10);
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
    escape: () => player.picked && pick(player.picked),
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

/** A page that `--steps` has cut says so, as its last total need not be the answer. */
function labelExcerpt() {
  const lastShown = firstStep + BigInt(lastIndex);
  const firstShown = firstStep + BigInt(firstIndex);
  if (firstShown === 0n && lastShown === lastStep) return;
  const steps =
    lastIndex === firstIndex
      ? `step ${grouped(firstShown)}`
      : `steps ${grouped(firstShown)} to ${grouped(lastShown)}`;
  byId("excerpt").textContent = `Excerpt: ${steps} of ${grouped(lastStep)}`;
  byId("excerpt").hidden = false;
  if (lastShown < lastStep) byId("answer-label").textContent = "Answer to the whole puzzle";
}

byId("last-step").textContent = `of ${grouped(lastStep)}`;
byId("answer").textContent = grouped(BigInt(recording.facts.answer));
byId("total-label").textContent = scene.totalLabel;
byId("next-change").textContent = `Next ${scene.changeLabel}`;
byId("slider").min = firstIndex;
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
byId("stage").onclick = onStageClick;
addEventListener("keydown", onKey);
addEventListener("resize", askForFrame);
DARK.addEventListener("change", askForFrame);
fillSpeedMenu();
drawCurve();
labelExcerpt();
enterStep(firstIndex);
refresh();
