// What the player needs from the fireballs.

/** @type {(tape: Tape) => Scene} */
function createScene(tape) {
  const sky = new Sky(tape);
  return {
    size: sky.size,
    margin: 0,
    totalLabel: "Total mass",
    changeLabel: "merge",
    legend: "Balls show mass and direction; dashed trails wrap.",
    seconds: 300,
    seek: (index) => sky.seek(index),
    draw: (view, phase) => drawSky(view, sky, phase),
    focus: () => sky.merges[sky.index][0]?.place ?? [sky.size >> 1, sky.size >> 1],
    story: (pick, picked) => tellStep(sky, pick, picked),
    inspect: (place) => listed(sky.at(place), "; ", describeBall) || "no ball",
    // Within a cell, balls appeared in the order of the text.
    rows: () =>
      [...sky.cells]
        .sort(([a], [b]) => a - b)
        .flatMap(([, balls]) => balls)
        .map((ball) => {
          const [row, column] = sky.place(ball, sky.index);
          return `${row + 1} ${column + 1} ${ball.mass} ${ball.speed} ${ball.direction}`;
        }),
  };
}
