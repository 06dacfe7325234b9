// Fields of a form that depend on its other fields.

import { h, write } from "./dom.js";
import { valuesOf } from "./forms.js";

/** @import { Values } from "./forms.js" */

/** Each condition sees the values that those before it have left, so add them in the form's order. */
export class Conditions {
  /** @type {((values: Values) => void)[]} */
  #steps = [];

  /**
   * Fields that are shown, and sent, only while something holds.
   * @param {(values: Values) => boolean} isShown
   * @param {HTMLElement[]} fields
   */
  when(isShown, ...fields) {
    this.#steps.push((values) => {
      for (const field of fields) {
        field.hidden = !isShown(values);
        field.querySelector("input, select")?.toggleAttribute("disabled", field.hidden);
      }
    });
    return fields;
  }

  /**
   * A menu of which some options may not suit the other fields.
   * @param {HTMLElement} field
   * @param {(option: string, values: Values) => boolean} suits
   */
  limited(field, suits) {
    this.#steps.push((values) => {
      for (const option of field.querySelectorAll("option")) {
        option.disabled = !suits(option.value, values);
        if (option.disabled) option.selected = false;
      }
    });
    return field;
  }

  /**
   * A line that says what has been chosen.
   * @param {(values: Values) => string | undefined} text
   */
  note(text) {
    const element = h("small", { class: "note" });
    this.#steps.push((values) => write(element, text(values) ?? ""));
    return element;
  }

  /** @param {HTMLFormElement} form */
  govern(form) {
    const arrange = () => {
      // A menu is limited before its `when` has shown it, so the second round settles what follows it.
      for (const step of [...this.#steps, ...this.#steps]) step(valuesOf(form));
    };
    form.addEventListener("change", arrange);
    arrange();
    return form;
  }
}
