// The controls that forms are made of.

import { h } from "./dom.js";
import { explain } from "./refusals.js";
import { recall, remember } from "./storage.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {Record<string, string>} Values */
/** @typedef {[value: string | number, text: string]} Option */

/**
 * A form that takes one submission at a time, and shows why one failed.
 * @param {(values: Values, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {string} label The text of its button.
 * @param {Child[]} children
 */
export function form(submit, label, ...children) {
  const failure = h("p", { class: "failure", role: "alert" });
  const sender = h("button", { class: "primary" }, label);
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (sender.ariaBusy) return;
    sender.ariaBusy = "true";
    failure.textContent = "";
    try {
      await submit(valuesOf(element), element);
    } catch (error) {
      failure.textContent = explain(error);
    }
    sender.ariaBusy = null;
  };
  const element = h(
    "form",
    { onsubmit, oninput: () => failure.replaceChildren() },
    ...children,
    failure,
    sender,
  );
  return element;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export function input(label, attributes) {
  return h("label", { class: "field" }, h("span", {}, label), h("input", attributes));
}

/**
 * Gives a form the settings with which it was last sent, and keeps them each time that it is.
 * @param {HTMLFormElement} form
 * @param {string} key
 */
export function rememberSettings(form, key) {
  /** @type {Record<string, string | boolean>} */
  const settings = recall(key) ?? {};
  const [inputs, menus] = [form.querySelectorAll("input"), form.querySelectorAll("select")];
  for (const menu of menus) {
    const option = [...menu.options].find(({ value }) => value === settings[menu.name]);
    if (option) option.selected = true;
  }
  for (const box of inputs) {
    const setting = settings[box.name];
    if (box.type === "radio") box.checked ||= box.value === setting;
    else if (typeof setting === "boolean") box.checked = setting;
    else if (setting) box.value = setting;
  }
  form.addEventListener("submit", () => {
    for (const menu of menus) settings[menu.name] = menu.value;
    for (const { type, name, value, checked } of inputs) {
      if (type === "checkbox") settings[name] = checked;
      else if (type === "number" || checked) settings[name] = value;
    }
    remember(key, settings);
  });
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Option[]} options
 * @param {string | number} [chosen]
 */
export function select(label, name, options, chosen) {
  const choices = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", { class: "field" }, h("span", {}, label), h("select", { name }, ...choices));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {Attributes} attributes
 */
export function checkbox(label, name, attributes = {}) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", name, ...attributes }), label);
}

/**
 * A row of radio buttons, the first of them chosen.
 * @param {string} label
 * @param {string} name
 * @param {Record<string, string>} options
 */
export function segments(label, name, options) {
  const buttons = Object.entries(options).map(([value, text], place) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: place === 0 }), h("span", {}, text)),
  );
  return h("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...buttons);
}

/**
 * A button that shows that its action is under way, and takes no press until that is done.
 * With `aria-disabled` it takes none either, but keeps the focus.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(name, label, action, attributes = {}) {
  const onclick = async () => {
    if (element.ariaBusy || element.ariaDisabled === "true") return;
    element.ariaBusy = "true";
    try {
      await action();
    } finally {
      element.ariaBusy = null;
    }
  };
  const element = h("button", { type: "button", name, onclick, ...attributes }, label);
  return element;
}

/**
 * Drops the second click of a double click, and the repeats of a held Enter. They would act twice,
 * or on whatever has taken the first one's place. Quick clicks that stay within one board, or within the replay, are meant.
 */
export function ignoreRepeats() {
  /** @type {Element | null} */
  let quickArea = null;
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (!(event.target instanceof Element)) return;
    const area = event.target.closest(".grid, .replay");
    if (event.detail <= 1) {
      quickArea = area;
    } else if (event.target.closest("a, button") && !(area && area === quickArea)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", onclick, { capture: true });
  addEventListener("keydown", (event) => {
    const isStepping = event.target instanceof Element && event.target.closest(".replay");
    if (event.repeat && event.key === "Enter" && !isStepping) event.preventDefault();
  });
}
