// The canvas: a square grid with numbered rows and columns, seen whole or from close by.

/**
 * What a scene needs to draw one frame. Lengths are in CSS pixels.
 * @typedef {object} View
 * @property {CanvasRenderingContext2D} context
 * @property {number} cell A cell's side.
 * @property {(column: number) => number} x The middle of a column, which may be a fraction.
 * @property {(row: number) => number} y The middle of a row.
 * @property {(place: Place) => boolean} shows
 * @property {Place} corner The first row and column in sight.
 * @property {number} span How many rows and columns are in sight.
 * @property {boolean} isDark
 * @property {(name: string) => string} colour A colour from the style sheet.
 */

const GUTTER = 24;
const CLOSE_UP_CELL = 60;
const LEAST_FONT = 8;
/** As a part of the font's height, in the widest of the usual fonts. */
const DIGIT_WIDTH = 0.68;
const FONT = "system-ui, sans-serif";
const DARK = matchMedia("(prefers-color-scheme: dark)");

/**
 * Clears the canvas, and draws the numbers along its edges.
 * @param {HTMLCanvasElement} canvas
 * @param {{size: number, margin: number}} grid
 * @param {Place | null} closeTo The middle of the close-up, or none for the whole grid.
 * @returns {View}
 */
function openView(canvas, { size, margin }, closeTo) {
  const side = canvas.clientWidth;
  const pixels = Math.round(side * devicePixelRatio);
  if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.reset();
  context.scale(pixels / side, pixels / side);

  const room = side - GUTTER - 2;
  const whole = size + 2 * margin;
  // An odd number of cells, so that one of them is in the middle.
  const closeSpan = Math.min(Math.floor(room / CLOSE_UP_CELL), Math.max(5, whole >> 1)) | 1;
  const span = closeTo ? Math.min(whole, closeSpan) : whole;
  const cell = room / span;
  const [top, left] = (closeTo ?? [0, 0]).map((middle) =>
    Math.max(-margin, Math.min(middle - (span >> 1), size + margin - span)),
  );
  const style = getComputedStyle(canvas);
  /** @type {View} */
  const view = {
    context,
    cell,
    span,
    corner: [top, left],
    x: (column) => GUTTER + (column - left + 0.5) * cell,
    y: (row) => GUTTER + (row - top + 0.5) * cell,
    shows: ([row, column]) =>
      row > top - 1 && row < top + span && column > left - 1 && column < left + span,
    isDark: DARK.matches,
    colour: (name) => style.getPropertyValue(`--${name}`),
  };
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = context.lineCap = "round";
  numberTheEdges(view, size);
  context.beginPath();
  context.rect(GUTTER - 1, GUTTER - 1, room + 2, room + 2);
  context.clip();
  return view;
}

/** @type {(view: View, size: number) => void} */
function numberTheEdges({ context, cell, span, corner: [top, left], x, y, colour }, size) {
  const every = [1, 2, 5, 10, 20, 50, 100].find((count) => count * cell >= 26) ?? 200;
  context.font = `11px ${FONT}`;
  context.fillStyle = colour("faint");
  /** @type {(index: number) => boolean} */
  const isNumbered = (index) => index >= 0 && index < size && (index + 1) % every === 0;
  const lastMiddle = GUTTER + span * cell - 8;
  for (let offset = 0; offset < span; offset++) {
    const row = top + offset;
    const column = left + offset;
    if (isNumbered(row)) context.fillText(`${row + 1}`, 11, Math.min(y(row), lastMiddle));
    if (isNumbered(column)) context.fillText(`${column + 1}`, Math.min(x(column), lastMiddle), 13);
  }
}

/**
 * The cell at a point on the canvas.
 * @type {(view: View, x: number, y: number) => Place}
 */
const placeAt = ({ cell, corner }, x, y) => [
  corner[0] + Math.floor((y - GUTTER) / cell),
  corner[1] + Math.floor((x - GUTTER) / cell),
];

/**
 * Draws the lines between cells where there is room for them, and the grid's edge.
 * @type {(view: View, size: number, lineColour: string) => void}
 */
function drawGrid({ context, cell, x, y, colour }, size, lineColour) {
  context.beginPath();
  for (let line = 0.5; cell >= 6 && line < size - 1; line++) {
    context.moveTo(x(line), y(-0.5));
    context.lineTo(x(line), y(size - 0.5));
    context.moveTo(x(-0.5), y(line));
    context.lineTo(x(size - 0.5), y(line));
  }
  context.lineWidth = 1;
  context.strokeStyle = lineColour;
  context.stroke();
  context.strokeStyle = colour("faint");
  context.strokeRect(x(-0.5), y(-0.5), size * cell, size * cell);
}

/** @type {(view: View, place: Place, colour: string) => void} */
function outlineCell({ context, cell, x, y }, [row, column], colour) {
  const side = Math.max(cell - 3, 5);
  context.beginPath();
  context.roundRect(x(column) - side / 2, y(row) - side / 2, side, side, side / 10);
  context.lineWidth = cell > 20 ? 2 : 1;
  context.strokeStyle = colour;
  context.stroke();
}

/**
 * Picks a font in which `text` fits `width`. Returns false if it would be too small to read.
 * @type {(view: View, text: string, width: number, largest: number) => boolean}
 */
function fitFont({ context }, text, width, largest) {
  const height = Math.floor(Math.min(largest, width / (DIGIT_WIDTH * text.length)));
  if (height >= LEAST_FONT) context.font = `600 ${height}px ${FONT}`;
  return height >= LEAST_FONT;
}
