// Reads what `tape.rs` wrote.

/**
 * @typedef {object} Tape
 * @property {Record<string, any>} facts
 * @property {() => number} next The next number.
 * @property {() => boolean} hasMore
 */

/**
 * @param {string} json
 * @returns {Tape}
 */
function readTape(json) {
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  const GOES_ON = 32;
  const values = new Uint8Array(128);
  [...DIGITS].forEach((digit, value) => (values[digit.charCodeAt(0)] = value));
  const { digits, ...facts } = JSON.parse(json);
  let position = 0;
  const next = () => {
    // Shifts would cut a number to 32 bits.
    for (let number = 0, scale = 1; ; scale *= GOES_ON) {
      const digit = values[digits.charCodeAt(position++)];
      number += (digit % GOES_ON) * scale;
      if (!(digit >= GOES_ON)) return number;
    }
  };
  return { facts, next, hasMore: () => position < digits.length };
}

/**
 * The running total at each step. It ends the tape, as a list of its changes.
 * @param {Tape} tape
 * @returns {Float64Array}
 */
function readTotals(tape) {
  const totals = new Float64Array(tape.facts.stepCount + 1);
  let [since, total] = [0, tape.next()];
  while (tape.hasMore()) {
    const index = tape.next();
    totals.fill(total, since, index);
    [since, total] = [index, tape.next()];
  }
  return totals.fill(total, since);
}
