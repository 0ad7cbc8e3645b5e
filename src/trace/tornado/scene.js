// What the player needs from the tornado.

/** @type {(recording: Recording) => Scene} */
function createScene(recording) {
  const grid = new Grid(recording);
  const { size } = grid;
  const drawHeatMap = heatMap(grid);
  const indices = [...Array(size).keys()];
  return {
    size,
    margin: REACH,
    totalLabel: "Sand outside",
    changeLabel: "spill",
    legend: "Stronger colour is more sand; blue has spilled.",
    seconds: 25,
    seek: (index) => grid.seek(index),
    draw(view, phase) {
      const shadeOf = drawHeatMap(view);
      drawGrid(view, size, view.colour("card"));
      drawSpiral(view, grid);
      drawAmounts(view, grid, shadeOf);
      drawMove(view, grid, phase);
    },
    focus: () => grid.place(),
    explain: () => ({ nodes: explainMove(grid) }),
    inspect: (place) => `${counted(grid.at(...place), "grain")} of sand`,
    rows: () => indices.map((row) => indices.map((column) => grid.at(row, column)).join(" ")),
  };
}
