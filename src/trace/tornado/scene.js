// What the player needs from the tornado.

/** @type {(tape: Tape) => Scene} */
function createScene(tape) {
  const desert = new Desert(tape);
  const { size } = desert;
  const drawHeatMap = heatMap(desert);
  const indices = [...Array(size).keys()];
  return {
    size,
    margin: REACH,
    totalLabel: "Sand outside",
    changeLabel: "spill",
    legend: "Stronger colour is more sand; blue has spilled.",
    seconds: 25,
    seek: (index) => desert.seek(index),
    draw(view, phase) {
      const shadeOf = drawHeatMap(view);
      drawGrid(view, size, view.colour("card"));
      drawSpiral(view, desert);
      drawAmounts(view, desert, shadeOf);
      drawMove(view, desert, phase);
    },
    focus: () => desert.place(),
    story: () => tellMove(desert),
    inspect: (place) => `${counted(desert.at(...place), "grain")} of sand`,
    rows: () => indices.map((row) => indices.map((column) => desert.at(row, column)).join(" ")),
  };
}
