// Makes the page's text. Nothing is ever parsed as HTML.

const GROUPING = new Intl.NumberFormat("en");

/** @type {(number: number | bigint) => string} */
const grouped = (number) => GROUPING.format(number);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A row and a column, counted from 0.
 * @typedef {[number, number]} Place
 */

/** @type {(place: Place) => string} */
const placeName = ([row, column]) => `(${row + 1}, ${column + 1})`;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag A tag's name, and then any classes, each after a dot.
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes);
  made.append(...children);
  return made;
}

/**
 * A grouped number that may wrap after a comma.
 * @type {(text: string) => (Node | string)[]}
 */
const breakable = (text) => text.split(/(?<=,)/).flatMap((group) => [group, element("wbr")]);
