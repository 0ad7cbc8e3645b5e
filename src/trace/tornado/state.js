// The grid at any step. It adds up the recorded shares; no share is computed here.

/** @typedef {{name: string, step: Place, offsets: Place[]}} Heading */
/** @typedef {{sand: number, shares: number[]}} Scattering */
/** @typedef {{place: Place, share: number, label: string, isOutside: boolean}} Landing */

/** How far from the tornado sand can land. */
const REACH = 2;

/** Moves can be undone, so seeking needs no snapshots. */
class Grid {
  /** @param {Recording} recording */
  constructor({ facts, next }) {
    /** @type {number} */
    this.size = facts.size;
    /** @type {Heading[]} */
    this.headings = facts.headings;
    /** @type {string[]} */
    this.labels = facts.labels;
    this.index = 0;
    /** With a border that catches what spills. */
    this.sand = new Float64Array((this.size + 2 * REACH) ** 2);
    this.peak = 1;
    for (let cell = 0; cell < this.size ** 2; cell++) {
      const sand = next();
      this.sand[this.cell(Math.floor(cell / this.size), cell % this.size)] = sand;
      this.peak = Math.max(this.peak, sand);
    }
    /** Where the tornado is after each step, and that step's code in the recording. */
    this.rows = new Int32Array(facts.stepCount + 1);
    this.columns = this.rows.slice();
    this.codes = this.rows.slice();
    [this.rows[0], this.columns[0]] = facts.start;
    /** The steps at which a leg begins or ends. */
    this.corners = [0];
    /** @type {Scattering[]} */
    this.scatterings = [];
    for (let index = 1; index <= facts.stepCount; index++) {
      this.codes[index] = next();
      if (!this.scattering(index)) {
        this.scatterings.push({ sand: next(), shares: this.labels.map(next) });
        this.peak = Math.max(this.peak, this.scattering(index).sand);
      }
      const heading = this.heading(index);
      this.rows[index] = this.rows[index - 1] + heading.step[0];
      this.columns[index] = this.columns[index - 1] + heading.step[1];
      if (index > 1 && heading !== this.heading(index - 1)) this.corners.push(index - 1);
    }
    this.corners.push(facts.stepCount);
  }

  /** @type {(row: number, column: number) => number} */
  cell(row, column) {
    return (row + REACH) * (this.size + 2 * REACH) + column + REACH;
  }

  /** @type {(row: number, column: number) => number} */
  at(row, column) {
    return this.sand[this.cell(row, column)];
  }

  /** @type {(place: Place) => boolean} */
  isOutside(place) {
    return place.some((index) => index < 0 || index >= this.size);
  }

  /** @type {(index: number) => Heading} */
  heading(index) {
    return this.headings[this.codes[index] % this.headings.length];
  }

  /** @type {(index: number) => Scattering} */
  scattering(index) {
    return this.scatterings[Math.floor(this.codes[index] / this.headings.length)];
  }

  /** @type {(index?: number) => Place} */
  place(index = this.index) {
    return [this.rows[index], this.columns[index]];
  }

  /** @returns {Landing[]} Those of the latest move. */
  landings() {
    if (this.index === 0) return [];
    const [row, column] = this.place();
    return this.heading(this.index).offsets.map(([down, right], which) => {
      /** @type {Place} */
      const place = [row + down, column + right];
      const share = this.scattering(this.index).shares[which];
      return { place, share, label: this.labels[which], isOutside: this.isOutside(place) };
    });
  }

  /** @param {number} target */
  seek(target) {
    while (this.index < target) this.apply(++this.index, 1);
    while (this.index > target) this.apply(this.index--, -1);
  }

  /**
   * Makes a move, or with a sign of -1 undoes it.
   * @type {(index: number, sign: 1 | -1) => void}
   */
  apply(index, sign) {
    const { sand, shares } = this.scattering(index);
    const { offsets } = this.heading(index);
    const row = this.rows[index];
    const column = this.columns[index];
    this.sand[this.cell(row, column)] -= sign * sand;
    for (let which = 0; which < shares.length; which++) {
      const offset = offsets[which];
      this.sand[this.cell(row + offset[0], column + offset[1])] += sign * shares[which];
    }
  }
}
