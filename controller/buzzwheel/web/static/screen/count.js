// Counts a score up or down to its new value.

import { animate, prefersStill } from "../common/dom.js";

const COUNT_MS = 700;
const FIGURE = /\d[\d,]*/;
const counting = new WeakMap();

const figureIn = (text) => Number(text.match(FIGURE)?.[0].replaceAll(",", "") ?? NaN);

/** The game words its scores, so only the figure moves, and only while the wording stays alike. */
export function countTo(element, text) {
  const previous = counting.get(element);
  if (previous?.text === text) return;
  const count = { text };
  counting.set(element, count);
  const from = figureIn(element.textContent);
  const to = figureIn(text);
  element.textContent = text;
  const alike = previous?.text.replace(FIGURE, "") === text.replace(FIGURE, "");
  if (!alike || Number.isNaN(from + to) || prefersStill()) return;

  const gained = text.startsWith("-") ? to < from : to > from;
  animate(
    element,
    { color: [gained ? "#5ff0a8" : "#ff8fa1", getComputedStyle(element).color] },
    2 * COUNT_MS,
  );
  const startMs = performance.now();
  requestAnimationFrame(function step() {
    if (counting.get(element) !== count) return;
    const left = Math.max(0, 1 - (performance.now() - startMs) / COUNT_MS);
    const figure = Math.round(to + (from - to) * left ** 2).toLocaleString("en");
    element.textContent = left ? text.replace(FIGURE, figure) : text;
    if (left) requestAnimationFrame(step);
  });
}
