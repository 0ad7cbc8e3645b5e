// The latest step's merges, each with its arithmetic.

const ARROWS = "↑↗→↘↓↙←↖";
const MERGES_AT_A_TIME = 20;
const MOST_TERMS = 16;

/** @type {(balls: Ball[], separator: string, text: (ball: Ball) => string) => string} */
function listed(balls, separator, text) {
  const rest = balls.length > MOST_TERMS ? [`${grouped(balls.length - MOST_TERMS)} more`] : [];
  return [...balls.slice(0, MOST_TERMS).map(text), ...rest].join(separator);
}

/** @type {(ball: Ball) => string} */
const directionName = ({ direction }) => `${direction}${ARROWS[direction]}`;

/** @type {(ball: Ball) => string} */
const describeBall = (ball) =>
  `mass ${grouped(ball.mass)}, speed ${grouped(ball.speed)}, direction ${directionName(ball)}`;

/** @type {(merge: Merge) => HTMLElement} */
function tellMerge({ place, met, totalMass, totalSpeed, pieces }) {
  /** @type {(label: string, working: string, result: string) => Node[]} */
  const line = (label, working, result) => [
    element("span.faint", label),
    element("span", `${working} `, element("b", result)),
  ];
  /** @type {(field: "mass" | "speed", total: number, divisor: number) => Node[]} */
  const sum = (field, total, divisor) => {
    const terms = listed(met, " + ", (ball) => grouped(ball[field]));
    const result = pieces.length > 0 ? grouped(pieces[0][field]) : "0, so they vanish";
    return line(field, `(${terms}) / ${divisor} = ${grouped(total)} / ${divisor} =`, result);
  };
  const title = element("b", `${counted(met.length, "ball")} meet in ${placeName(place)}`);
  const card = element("button.sums", title, ...sum("mass", totalMass, 5));
  if (pieces.length > 0) {
    const parity = pieces[0].direction === 0 ? "are all even or all odd" : "mix even and odd";
    const working = `${listed(met, " ", directionName)} ${parity}:`;
    card.append(...sum("speed", totalSpeed, met.length));
    card.append(...line("directions", working, listed(pieces, " ", directionName)));
  }
  return card;
}

/** @type {(sky: Sky, pick: (place: Place) => void, picked: Place | null) => Node[]} */
function tellStep(sky, pick, picked) {
  /** @type {(merge: Merge) => boolean} */
  const isPicked = ({ place }) => place[0] === picked?.[0] && place[1] === picked[1];
  const merges = sky.merges[sky.index];
  const heading =
    sky.index === 0 ? "" : `${merges.length > 0 ? counted(merges.length, "merge") : "No merge"}, `;
  const title = element("h2", `${heading}${counted(sky.count, "ball")} on the grid`);
  if (merges.length === 0) {
    const rule =
      "Balls that end a step in one cell merge, and split into four. Divisions round down.";
    return [title, element("p.faint", rule)];
  }
  // A picked merge that would be out of sight comes first.
  const isFar = merges.findIndex(isPicked) >= MERGES_AT_A_TIME;
  const waiting = isFar
    ? merges.toSorted((a, b) => Number(isPicked(b)) - Number(isPicked(a)))
    : [...merges];
  const more = element("button");
  const takeSome = () => {
    const cards = waiting.splice(0, MERGES_AT_A_TIME).map((merge) =>
      Object.assign(tellMerge(merge), {
        onclick: () => pick(merge.place),
        ariaPressed: `${isPicked(merge)}`,
      }),
    );
    more.textContent = `Show more (${grouped(waiting.length)} left)`;
    more.hidden = waiting.length === 0;
    return cards;
  };
  more.onclick = () => more.before(...takeSome());
  return [title, ...takeSome(), more];
}
