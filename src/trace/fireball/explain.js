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
function explainMerge({ place, met, totalMass, totalSpeed, pieces }) {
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

/** @type {(ballHistory: BallHistory, pick: (place: Place) => void) => Explanation} */
function explainStep(ballHistory, pick) {
  const merges = ballHistory.merges[ballHistory.index];
  const mergeCount = merges.length > 0 ? counted(merges.length, "merge") : "No merge";
  const ballCount = `${counted(ballHistory.count, "ball")} on the grid`;
  const title = element("h2", ballHistory.index === 0 ? ballCount : `${mergeCount}, ${ballCount}`);
  if (merges.length === 0) {
    const rule =
      "Balls that end a step in one cell merge, and split into four. Divisions round down.";
    return { nodes: [title, element("p.faint", rule)] };
  }
  const list = new MergeList(merges, pick);
  return {
    nodes: [title, list.cards, list.more],
    mark: (picked) => list.mark(picked),
    reveal: (place) => list.reveal(place),
  };
}

/** A step can have thousands of merges, so their cards are made a few at a time. */
class MergeList {
  /**
   * @param {Merge[]} merges
   * @param {(place: Place) => void} pick
   */
  constructor(merges, pick) {
    this.pick = pick;
    /** The merges that have no card yet, by the name of their cell. */
    this.waiting = new Map(merges.map((merge) => [placeName(merge.place), merge]));
    /** @type {Map<string, HTMLElement>} */
    this.shown = new Map();
    /** @type {string | null} */
    this.picked = null;
    this.cards = element("div.merges");
    this.more = element("button");
    this.more.onclick = () => {
      const [first] = this.showSome();
      // The button is gone after the last cards, and must not take the focus with it.
      if (this.more.hidden) first.focus({ preventScroll: true });
    };
    this.showSome();
  }

  /** @returns {HTMLElement[]} The new cards. */
  showSome() {
    return [...this.waiting.values()].slice(0, MERGES_AT_A_TIME).map((merge) => this.show(merge));
  }

  /** @param {Merge} merge */
  show(merge) {
    const name = placeName(merge.place);
    const card = explainMerge(merge);
    card.onclick = () => this.pick(merge.place);
    card.ariaPressed = `${name === this.picked}`;
    this.cards.append(card);
    this.shown.set(name, card);
    this.waiting.delete(name);
    this.more.textContent = `Show more (${grouped(this.waiting.size)} left)`;
    this.more.hidden = this.waiting.size === 0;
    return card;
  }

  /** @param {Place | null} picked */
  mark(picked) {
    this.picked = picked && placeName(picked);
    for (const [name, card] of this.shown) card.ariaPressed = `${name === this.picked}`;
  }

  /**
   * The card of the merge in a cell, if there is one. It is shown out of turn if need be.
   * @param {Place} place
   */
  reveal(place) {
    const merge = this.waiting.get(placeName(place));
    return merge ? this.show(merge) : this.shown.get(placeName(place));
  }
}
