// A board's cells as buttons: one stop for the Tab key, with the arrow keys inside.

import { h } from "../dom.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} width
 * @param {number} height
 * @param {(index: number, isTouch: boolean) => unknown} press Cells count row by row from the top.
 */
export function grid(width, height, press) {
  let cursor = Math.floor(height / 2) * width + Math.floor(width / 2);
  let isTouch = false;
  const cells = Array.from({ length: width * height }, (_, index) =>
    h("button", {
      type: "button",
      tabindex: index === cursor ? 0 : -1,
      onclick: () => press(index, isTouch),
      onfocus: () => {
        cells[cursor].tabIndex = -1;
        cursor = index;
        cells[cursor].tabIndex = 0;
      },
    }),
  );

  const element = h("div", { class: "grid" }, ...cells);
  element.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  element.addEventListener("keydown", (event) => {
    isTouch = false;
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const [x, y] = [(cursor % width) + step[0], Math.floor(cursor / width) + step[1]];
    if (x >= 0 && x < width) cells[y * width + x]?.focus();
  });
  return { element, cells };
}

/**
 * Gives a board's frame the number of its columns and rows, for the style sheet.
 * @param {HTMLElement} frame
 * @param {number} width
 * @param {number} height
 */
export function measure(frame, width, height) {
  frame.style.setProperty("--columns", String(width));
  frame.style.setProperty("--rows", String(height));
  return frame;
}

/** @param {Record<string, unknown>} states */
export function classes(states) {
  return Object.keys(states)
    .filter((name) => states[name])
    .join(" ");
}
