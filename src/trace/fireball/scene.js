// What the player needs from the fireballs.

/** @type {(recording: Recording) => Scene} */
function createScene(recording) {
  const ballHistory = new BallHistory(recording);
  const middle = ballHistory.size >> 1;
  return {
    size: ballHistory.size,
    margin: 0,
    totalLabel: "Total mass",
    changeLabel: "merge",
    legend: "Balls show mass and direction; dashed trails wrap.",
    seconds: 300,
    seek: (index) => ballHistory.seek(index),
    draw: (view, phase) => drawBalls(view, ballHistory, phase),
    focus: () => ballHistory.merges[ballHistory.index][0]?.place ?? [middle, middle],
    explain: (pick) => explainStep(ballHistory, pick),
    inspect: (place) => listed(ballHistory.at(place), "; ", describeBall) || "no ball",
    // Within a cell, balls appeared in the order of the text.
    rows: () =>
      [...ballHistory.cells]
        .sort(([a], [b]) => a - b)
        .flatMap(([, balls]) => balls)
        .map((ball) => {
          const [row, column] = ballHistory.place(ball, ballHistory.index);
          return `${row + 1} ${column + 1} ${ball.mass} ${ball.speed} ${ball.direction}`;
        }),
  };
}
