// The latest move's ten shares, laid out as they fall.

/** @type {Record<string, string>} */
const HEADING_ARROWS = { west: "←", south: "↓", east: "→", north: "↑" };

/** @type {(grid: Grid) => Node[]} */
function explainMove(grid) {
  const [row, column] = grid.place();
  if (grid.index === 0) {
    const rule = "Each move scatters all the sand in the cell that it enters, in ten shares.";
    return [
      element("h2", `The tornado is at ${placeName([row, column])}`),
      element("p.faint", rule),
    ];
  }
  const { name } = grid.heading(grid.index);
  const { sand } = grid.scattering(grid.index);
  const side = 2 * REACH + 1;
  const cells = Array.from({ length: side ** 2 }, () => element("div"));
  /** @type {(place: Place, tag: string, label: string, text: string) => void} */
  const put = (place, tag, label, text) => {
    const index = (place[0] - row + REACH) * side + place[1] - column + REACH;
    cells[index] = element(tag, element("small", label), element("b", ...breakable(text)));
  };
  let spill = 0;
  for (const { place, share, label, isOutside } of grid.landings()) {
    const tag = isOutside ? "div.share.cool" : "div.share.warm";
    put(place, tag, isOutside ? `${label} · out` : label, grouped(share));
    if (isOutside) spill += share;
  }
  put([row, column], "div.solid", "held", grouped(sand));
  put(grid.place(grid.index - 1), "div", "from", HEADING_ARROWS[name]);
  const outcome = spill > 0 ? `${grouped(spill)} left the grid.` : "Nothing left the grid.";
  return [
    element("h2", `Moved ${name} to ${placeName([row, column])}`),
    element("div.map", ...cells),
    element("p", element("b", outcome), element("span.faint", " Each percentage is rounded down.")),
  ];
}
