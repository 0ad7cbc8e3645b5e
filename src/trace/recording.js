// Reads what `recording.rs` wrote.

/**
 * @typedef {object} Recording
 * @property {Record<string, any>} facts
 * @property {() => number} next The next number.
 * @property {() => boolean} hasMore
 */

/**
 * @param {string} json
 * @returns {Recording}
 */
function readRecording(json) {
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
 * The running total at each step. It ends the recording, as a list of its changes.
 * @param {Recording} recording
 * @returns {Float64Array}
 */
function readTotals(recording) {
  const totals = new Float64Array(recording.facts.stepCount + 1);
  let since = 0;
  let total = recording.next();
  while (recording.hasMore()) {
    const index = recording.next();
    totals.fill(total, since, index);
    since = index;
    total = recording.next();
  }
  return totals.fill(total, since);
}
