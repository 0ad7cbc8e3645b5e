// The balls at any step. They fly straight between the recorded merges; no merge is computed here.

/**
 * A ball lives from the step at which it appears, in `origin`, until the one at which it merges.
 * @typedef {object} Ball
 * @property {Place} origin
 * @property {number} mass
 * @property {number} speed
 * @property {number} direction
 * @property {number} appears
 * @property {number} merges
 */

/**
 * @typedef {object} Merge
 * @property {Place} place
 * @property {Ball[]} met
 * @property {number} totalMass
 * @property {number} totalSpeed
 * @property {Ball[]} pieces
 */

/** Every ball that ever flies, so that any step is one pass over them. */
class BallHistory {
  /** @param {Recording} recording */
  constructor({ facts, next }) {
    /** @type {number} */
    this.size = facts.size;
    /** @type {Place[]} */
    this.directions = facts.directions;
    /** @type {Ball[]} */
    this.balls = [];
    for (let count = next(); count > 0; count--) {
      this.add([next() - 1, next() - 1], next(), next(), next(), 0);
    }
    /** @type {Merge[][]} */
    this.merges = [[]];
    for (let index = 1; index <= facts.stepCount; index++) {
      this.merges.push([]);
      for (let count = next(); count > 0; count = next()) this.readMerge(next, count, index);
    }
    this.index = 0;
    /** @type {Ball[]} Those that moved in the latest step. */
    this.moved = [];
    /** @type {Map<number, Ball[]>} Those that are there after it, by cell. */
    this.cells = new Map();
    this.count = 0;
  }

  /** @type {(origin: Place, mass: number, speed: number, direction: number, at: number) => Ball} */
  add(origin, mass, speed, direction, appears) {
    const ball = { origin, mass, speed, direction, appears, merges: Infinity };
    this.balls.push(ball);
    return ball;
  }

  /** @type {(next: () => number, count: number, index: number) => void} */
  readMerge(next, count, index) {
    const met = Array.from({ length: count }, () => this.balls[this.balls.length - next()]);
    met.forEach((ball) => (ball.merges = index));
    const place = this.place(met[0], index);
    const totalMass = next();
    const totalSpeed = next();
    // A bit for each direction in which a piece leaves. Balls that vanish leave none.
    const directionBits = next();
    const mass = directionBits === 0 ? 0 : next();
    const speed = directionBits === 0 ? 0 : next();
    const pieces = [...this.directions.keys()]
      .filter((direction) => directionBits & (1 << direction))
      .map((direction) => this.add(place, mass, speed, direction, index));
    this.merges[index].push({ place, met, totalMass, totalSpeed, pieces });
  }

  /**
   * Where a ball is at a step, which may be a fraction. Whole laps are left out of its flight.
   * @type {(ball: Ball, index: number) => Place}
   */
  place({ origin, speed, direction, appears }, index) {
    const { size } = this;
    const distance = ((speed % size) * (index - appears)) % size;
    const [down, right] = this.directions[direction];
    return [
      (origin[0] + down * distance + size) % size,
      (origin[1] + right * distance + size) % size,
    ];
  }

  /** @type {(place: Place) => Ball[]} */
  at([row, column]) {
    return this.cells.get(row * this.size + column) ?? [];
  }

  /** @param {number} index */
  seek(index) {
    this.index = index;
    this.moved = [];
    this.cells = new Map();
    this.count = 0;
    for (const ball of this.balls) {
      if (ball.appears > index) break;
      if (ball.appears < index && ball.merges >= index) this.moved.push(ball);
      if (ball.merges <= index) continue;
      const [row, column] = this.place(ball, index);
      const cell = row * this.size + column;
      const neighbours = this.cells.get(cell);
      if (neighbours) neighbours.push(ball);
      else this.cells.set(cell, [ball]);
      this.count++;
    }
  }
}
