// The balls, their trails and the cells where they merged.

/** More trails than this only hide the balls. */
const MOST_TRAILS = 60;

/**
 * Draws each ball's way in the latest step. One that crosses an edge comes back opposite.
 * @type {(view: View, ballHistory: BallHistory, phase: number) => void}
 */
function drawTrails({ context, cell, x, y, colour }, ballHistory, phase) {
  const { size } = ballHistory;
  context.save();
  context.lineWidth = Math.max(1, Math.min(cell / 28, 2));
  context.globalAlpha = 0.7;
  for (const ball of ballHistory.moved) {
    const [row, column] = ballHistory.place(ball, ballHistory.index - 1);
    const [down, right] = ballHistory.directions[ball.direction];
    const distance = ball.speed % size;
    /**
     * How far to shift each copy of the trail along one axis: by 0, and by a lap if it wraps.
     * @type {(start: number, step: number) => number[]}
     */
    const laps = (start, step) => [
      ...new Set([0, Math.floor((start + step * distance) / size) * size]),
    ];
    const rowLaps = laps(row, down);
    const columnLaps = laps(column, right);
    const wraps = rowLaps.length + columnLaps.length > 2;
    context.strokeStyle = context.fillStyle = colour(wraps ? "accent" : "faint");
    context.setLineDash(wraps ? [5, 5] : []);
    context.beginPath();
    for (const top of rowLaps.map((lap) => row - lap)) {
      for (const left of columnLaps.map((lap) => column - lap)) {
        context.moveTo(x(left), y(top));
        context.lineTo(x(left + right * distance * phase), y(top + down * distance * phase));
      }
    }
    context.stroke();
    context.beginPath();
    context.arc(x(column), y(row), Math.max(1.5, cell / 16), 0, 2 * Math.PI);
    context.fill();
  }
  context.restore();
}

/**
 * A drop that points where the ball is going. The heavier it is, the larger and redder.
 * @type {(view: View, ball: Ball, place: Place, scale: number, heaviest: number) => void}
 */
function drawBall(view, { mass, direction }, place, scale, heaviest) {
  if (!view.shows(place)) return;
  const { context, cell } = view;
  const weight = Math.sqrt(mass / heaviest);
  const radius = Math.max(1.5, cell * scale * (0.26 + 0.09 * weight));
  const x = view.x(place[1]);
  const y = view.y(place[0]);
  // Direction 2 is to the right, where the canvas has its angle 0.
  const angle = ((direction - 2) * Math.PI) / 4;
  context.beginPath();
  context.arc(x, y, radius, angle + 0.85, angle - 0.85);
  context.lineTo(x + 1.55 * radius * Math.cos(angle), y + 1.55 * radius * Math.sin(angle));
  context.fillStyle = `hsl(${Math.round(42 - 28 * weight)} 96% 59%)`;
  context.fill();
  if (radius >= 5 && fitFont(view, `${mass}`, 1.9 * radius, Math.min(1.1 * radius, 22))) {
    context.fillStyle = "#2a1206";
    context.fillText(`${mass}`, x, y + 0.5);
  }
}

/** @type {(view: View, ballHistory: BallHistory, phase: number) => void} */
function drawBalls(view, ballHistory, phase) {
  const { context, cell, x, y, colour } = view;
  const { size, index } = ballHistory;
  const merges = phase === 1 ? ballHistory.merges[index] : [];
  context.fillStyle = colour("warm-wash");
  for (const { place } of merges)
    context.fillRect(x(place[1] - 0.5), y(place[0] - 0.5), cell, cell);
  drawGrid(view, size, colour("line"));
  const eased = phase * phase * (3 - 2 * phase);
  if (ballHistory.moved.length <= MOST_TRAILS) drawTrails(view, ballHistory, eased);
  const resting = [...ballHistory.cells.values()];
  const heaviest = [...ballHistory.moved, ...resting.flat()].reduce(
    (most, ball) => Math.max(most, ball.mass),
    1,
  );
  if (phase < 1) {
    for (const ball of ballHistory.moved) {
      // A ball on an edge is partly on each side.
      const [rows, columns] = ballHistory
        .place(ball, index - 1 + eased)
        .map((along) => (along > size - 1 ? [along, along - size] : [along]));
      for (const row of rows)
        columns.forEach((column) => drawBall(view, ball, [row, column], 1, heaviest));
    }
    return;
  }
  for (const balls of resting) {
    const [row, column] = ballHistory.place(balls[0], index);
    for (const ball of balls) {
      // Balls that share a cell each take the side that they will leave by.
      const [down, right] = ballHistory.directions[ball.direction];
      const isAlone = balls.length === 1;
      const sharedShift = down && right ? 0.21 : 0.26;
      const shift = isAlone ? 0 : sharedShift;
      const scale = isAlone ? 1 : 0.58;
      drawBall(view, ball, [row + down * shift, column + right * shift], scale, heaviest);
    }
  }
  const warm = colour("warm");
  for (const { place, pieces } of merges) {
    if (pieces.length > 0 || !fitFont(view, "×", cell, cell / 1.6)) continue;
    context.fillStyle = warm;
    context.fillText("×", x(place[1]), y(place[0]));
  }
}
