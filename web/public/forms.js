// The controls that forms are made of.

import { h } from "./dom.js";
import { explain } from "./notices.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {Record<string, string>} Values */

/**
 * A form that takes one submission at a time, and shows why one failed.
 * @param {(values: Values, form: HTMLFormElement) => Promise<unknown>} submit
 * @param {string} label The text of its button.
 * @param {Child[]} children
 */
export function form(submit, label, ...children) {
  const failure = h("p", { class: "failure", role: "alert" });
  let isBusy = false;
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    failure.textContent = "";
    try {
      await submit(valuesOf(element), element);
    } catch (error) {
      failure.textContent = explain(error);
    }
    isBusy = false;
  };
  const element = h("form", { onsubmit }, ...children, failure, h("button", { class: "primary" }, label));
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
 * @param {string} label
 * @param {string} name
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} [chosen]
 */
export function select(label, name, options, chosen) {
  const choices = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", { class: "field" }, h("span", {}, label), h("select", { name }, ...choices));
}

/**
 * @param {string} label
 * @param {string} name
 */
export function checkbox(label, name) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", name }), label);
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
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(name, label, onclick, attributes = {}) {
  return h("button", { type: "button", name, onclick, ...attributes }, label);
}
