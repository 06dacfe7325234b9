// The language of the page.

import { en } from "./words/en/index.js";
import { zh } from "./words/zh/index.js";

const KEY = "tengen.language";

const isChinese = (localStorage.getItem(KEY) ?? navigator.language).startsWith("zh");

export const language = isChinese ? "zh-Hans" : "en";

export const words = isChinese ? zh : en;

export function switchLanguage() {
  localStorage.setItem(KEY, isChinese ? "en" : "zh");
  location.reload();
}

/**
 * The word for one of the API's enum values, or the value itself if it is newer than this page.
 * @param {Record<string, string>} table
 * @param {string} value
 */
export function word(table, value) {
  return table[value] ?? value;
}

/** @param {string} time */
export function date(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}
