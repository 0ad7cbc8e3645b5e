// The heat map, the spiral and the latest move.

const SHADES = 256;
/** Red, green and blue, from no sand to the most. */
const RAMPS = {
  light: [
    [253, 250, 242],
    [250, 224, 160],
    [238, 166, 80],
    [190, 88, 44],
    [98, 36, 36],
  ],
  dark: [
    [28, 29, 36],
    [78, 48, 44],
    [160, 84, 42],
    [228, 152, 62],
    [252, 232, 170],
  ],
};

/**
 * @param {number[][]} ramp
 * @returns {number[][]} Its shades.
 */
function blend(ramp) {
  return Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / SHADES) * (ramp.length - 1);
    const [low, high] = ramp.slice(Math.floor(along));
    return low.map((part, index) => Math.round(part + (high[index] - part) * (along % 1)));
  });
}

/**
 * @param {Grid} grid
 * @returns {(view: View) => (sand: number) => number[]} Draws it, and returns its colours.
 */
function heatMap(grid) {
  const { size } = grid;
  const light = blend(RAMPS.light);
  const dark = blend(RAMPS.dark);
  const image = new ImageData(size, size);
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  return ({ context, cell, x, y, isDark }) => {
    const shades = isDark ? dark : light;
    /** @type {(sand: number) => number[]} */
    const shadeOf = (sand) =>
      shades[Math.min(SHADES - 1, Math.floor(SHADES * Math.sqrt(sand / grid.peak)))];
    const { data } = image;
    for (let row = 0, byte = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        const shade = shadeOf(grid.at(row, column));
        for (let part = 0; part < 3; part++) data[byte++] = shade[part];
        data[byte++] = 255;
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = cell < 2;
    context.drawImage(canvas, x(-0.5), y(-0.5), size * cell, size * cell);
    return shadeOf;
  };
}

/** @type {(view: View, grid: Grid) => void} */
function drawSpiral({ context, cell, x, y, colour }, grid) {
  /** @type {(indices: number[], opacity: number, dashes: number[]) => void} */
  const drawPath = (indices, opacity, dashes) => {
    context.save();
    context.beginPath();
    indices.forEach((index) => context.lineTo(x(grid.columns[index]), y(grid.rows[index])));
    context.globalAlpha = opacity;
    context.setLineDash(dashes);
    context.strokeStyle = colour("accent");
    context.lineWidth = Math.max(1, Math.min(cell / 14, 3));
    context.stroke();
    context.restore();
  };
  const { corners, index } = grid;
  // Turns that lie close together would hide the sand, so then only the latest is drawn.
  const behind = corners.filter((corner) => corner < index).slice(cell < 6 ? -5 : 0);
  drawPath([...behind, index], 0.8, []);
  const ahead = corners.filter((corner) => corner > index);
  if (cell >= 14) drawPath([index, ...ahead], 0.4, grid.size < 60 ? [1, 6] : []);
}

/** @type {(view: View, grid: Grid, shadeOf: (sand: number) => number[]) => void} */
function drawAmounts(view, grid, shadeOf) {
  const { context, cell, span, corner, x, y, colour } = view;
  if (cell < 10) return;
  for (let offset = 0; offset < span ** 2; offset++) {
    const row = corner[0] + Math.floor(offset / span);
    const column = corner[1] + (offset % span);
    const sand = grid.at(row, column);
    if (sand === 0) continue;
    const isOutside = grid.isOutside([row, column]);
    if (isOutside) {
      context.fillStyle = colour("accent-wash");
      context.fillRect(x(column - 0.5) + 1, y(row - 0.5) + 1, cell - 2, cell - 2);
    }
    if (!fitFont(view, `${sand}`, cell - 3, Math.max(9, Math.min(cell / 3.4, 20)))) continue;
    if (isOutside) {
      context.fillStyle = colour("accent");
    } else {
      // A rim in the cell's own colour keeps the spiral out of the digits.
      const shade = shadeOf(sand);
      context.strokeStyle = `rgb(${shade})`;
      context.lineWidth = Math.min(7, cell / 7);
      context.strokeText(`${sand}`, x(column), y(row));
      context.fillStyle = shade[1] > 118 ? "#2a1a10" : "#fff7ea";
    }
    context.fillText(`${sand}`, x(column), y(row));
  }
}

/** @type {(view: View, grid: Grid, phase: number) => void} */
function drawMove(view, grid, phase) {
  const { context, cell, x, y, colour } = view;
  /** @type {(from: Place, to: Place, along: number, radius: number) => void} */
  const circleBetween = (from, to, along, radius) => {
    const [row, column] = from.map((start, axis) => start + (to[axis] - start) * along);
    context.beginPath();
    context.arc(x(column), y(row), radius, 0, 2 * Math.PI);
  };
  const here = grid.place();
  // The tornado moves until phase 0.4, and the shares fly for the rest.
  const flight = Math.max(0, (phase - 0.4) / 0.6);
  for (const { place, share, isOutside } of cell >= 6 ? grid.landings() : []) {
    if (share === 0) continue;
    outlineCell(view, place, colour(isOutside ? "accent" : "ink"));
    context.fillStyle = colour(isOutside ? "accent" : "ink");
    if (phase < 1) {
      const part = share / grid.scattering(grid.index).sand;
      circleBetween(here, place, flight, flight && cell * (0.04 + 0.2 * Math.sqrt(part)));
      context.fill();
    } else if (cell >= 36 && fitFont(view, `+${share}`, cell - 10, Math.max(9, cell / 5.5))) {
      const width = context.measureText(`+${share}`).width + 6;
      const height = cell / 4;
      const left = x(place[1] - 0.5) + 1;
      const top = y(place[0] - 0.5) + 1;
      context.beginPath();
      context.roundRect(left, top, width, height, cell / 12);
      context.fill();
      context.fillStyle = colour("card");
      context.fillText(`+${share}`, left + width / 2, top + height / 2 + 1);
    }
  }
  const before = grid.place(Math.max(0, grid.index - 1));
  const isOnSand = grid.at(...here) > 0;
  const radius = Math.max(5, cell * (isOnSand ? 0.44 : 0.22));
  circleBetween(before, here, Math.min(1, phase / 0.4), radius);
  context.fillStyle = colour("accent");
  context.strokeStyle = colour(isOnSand ? "accent" : "card");
  context.lineWidth = 2;
  if (!isOnSand) context.fill();
  context.stroke();
}
