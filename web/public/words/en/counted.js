// English plurals.

/**
 * @param {number} count
 * @param {string} noun One whose plural adds an s.
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
