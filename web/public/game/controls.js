// Rows of buttons that act only on what the user has had time to see.

import { sleep } from "../api.js";
import { h, replace, write } from "../dom.js";
import { button } from "../forms.js";

/**
 * @typedef {object} Choice
 * @property {string} name Its button stays the same element for as long as this does.
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [style]
 * @property {string} [question] To be confirmed first.
 * @property {boolean} [isOff]
 */

/** How long buttons take no press after one has acted, and after new ones have come under the pointer. */
const SETTLING_MS = 450;

export class Controls {
  decisions = h("div", { class: "buttons decisions" });
  tools = h("div", { class: "buttons tools" });
  /** @type {Map<string, { choice: Choice, element: HTMLButtonElement }>} */
  #buttons = new Map();
  /** The reasons for which each row takes no press now. */
  #holds = new Map([
    [this.decisions, 0],
    [this.tools, 0],
  ]);

  /**
   * @param {(Choice | false)[]} decisions
   * @param {(Choice | false)[]} tools
   */
  draw(decisions, tools) {
    const earlier = this.#buttons;
    this.#buttons = new Map();
    for (const [row, choices] of new Map([
      [this.decisions, decisions],
      [this.tools, tools],
    ])) {
      const elements = choices
        .filter((choice) => choice !== false)
        .map((choice) => {
          const element = earlier.get(choice.name)?.element ?? this.#newButton(choice.name);
          this.#buttons.set(choice.name, { choice, element });
          write(element, choice.label);
          element.className = [choice.style, choice.isOff && "off"].filter(Boolean).join(" ");
          return element;
        });
      const isSame =
        elements.length === row.children.length && elements.every((one, at) => one === row.children[at]);
      if (isSame) continue;
      replace(row, ...elements);
      if (row.isConnected) this.#hold([row], sleep(SETTLING_MS));
    }
    this.#markHeld();
  }

  /** @param {string} name */
  #newButton(name) {
    return button(name, "", async () => {
      const choice = this.#buttons.get(name)?.choice;
      if (!choice || (choice.question && !confirm(choice.question))) return;
      const acting = Promise.resolve(choice.run());
      this.#hold([this.decisions, this.tools], Promise.allSettled([acting, sleep(SETTLING_MS)]));
      await acting;
    });
  }

  /**
   * @param {HTMLDivElement[]} rows
   * @param {Promise<unknown>} until
   */
  async #hold(rows, until) {
    const count = (/** @type {number} */ change) => {
      for (const row of rows) this.#holds.set(row, (this.#holds.get(row) ?? 0) + change);
      this.#markHeld();
    };
    count(1);
    await until;
    count(-1);
  }

  /** `aria-disabled`, unlike `disabled`, leaves a button the focus. */
  #markHeld() {
    for (const [row, holds] of this.#holds) {
      for (const element of row.children) element.ariaDisabled = String(holds > 0 || element.matches(".off"));
    }
  }
}
