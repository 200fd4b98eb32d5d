// Does to fields what keys and the pointer cannot.
import { enabledOptions, optionLabel } from "./controls.js";
import { elementOf, focusedElement, listensFor, secretFields } from "./known.js";
import { nextFrame } from "./reader.js";
import { isEditor } from "./roles.js";
import { matches } from "./tree.js";

/** @typedef {"" | "gone" | "unsuited" | "origin"} Fault */

/** Inputs whose keys depend on the browser's language, or that have none. */
const SET_DIRECTLY = ["date", "time", "datetime-local", "month", "week", "range", "color"];

/** @type {(element: Element | null | undefined) => element is HTMLInputElement | HTMLTextAreaElement} */
const isTextField = (element) => element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && matches(element, ":read-write, [readonly]"));

/** @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * How a control takes text or files. A "picker" is read-only so that people use the calendar or list that it opens.
 * @param {number} number
 * @returns {{kind: "gone" | "none" | "file" | "files" | "value" | "picker" | "line" | "lines", origin: string}}
 */
export function fieldKind(number) {
  const kindOf = (/** @type {Element | undefined} */ field) => {
    if (!field) return "gone";
    if (matches(field, ":disabled")) return "none";
    if (field instanceof HTMLInputElement && field.type === "file") return field.multiple ? "files" : "file";
    if (matches(field, "[readonly]")) return ["focus", "click", "press"].some((kind) => listensFor(field, kind)) || matches(field, "[aria-haspopup]") ? "picker" : "none";
    if (field instanceof HTMLInputElement) return SET_DIRECTLY.includes(field.type) ? "value" : isTextField(field) ? "line" : "none";
    return isTextField(field) || isEditor(field) ? "lines" : "none";
  };
  return { kind: kindOf(elementOf(number)), origin };
}

/**
 * @param {number} number
 * @returns {Fault}
 */
export function focus(number) {
  const element = elementOf(number);
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus();
  return element ? "" : "gone";
}

/**
 * Selects all that a field holds, so that typing replaces it.
 * @param {number} number
 * @param {boolean} follow whether another field will do, if a click on this one has passed the focus to it
 * @returns {Fault}
 */
export function selectContent(number, follow) {
  const focused = focusedElement();
  const passedOn = follow && isTextField(focused) && focused.value === "" && !matches(focused, '[type="password"]');
  const field = passedOn ? focused : elementOf(number);
  if (!(field instanceof HTMLElement)) return "gone";
  field.focus();
  if (isTextField(field)) field.select();
  else getSelection()?.selectAllChildren(field);
  return focusedElement() === field ? "" : "unsuited";
}

/**
 * @param {number} number
 * @param {boolean} locked
 */
export function setReadOnly(number, locked) {
  elementOf(number)?.toggleAttribute("readonly", locked);
}

/**
 * @param {number} number
 * @param {string} value
 * @param {boolean} isSecret
 * @returns {Fault}
 */
export function setValue(number, value, isSecret) {
  const field = elementOf(number);
  if (!(field instanceof HTMLInputElement)) return "gone";
  if (isSecret) secretFields.add(field);
  const before = field.value;
  field.value = value;
  // An input puts its default in place of a value that it cannot take.
  if (field.type === "range" ? Number(field.value) !== Number(value) : field.value.toLowerCase() !== value.toLowerCase()) {
    field.value = before;
    return "unsuited";
  }
  field.focus();
  announceChange(field);
  return "";
}

/**
 * Types from inside the frame, since real keys go to whichever frame has taken the focus.
 * @param {number} number
 * @param {string} secret
 * @param {string} wantedOrigin
 * @returns {Promise<Fault>}
 */
export async function typeSecret(number, secret, wantedOrigin) {
  if (origin !== wantedOrigin) return "origin";
  const first = elementOf(number);
  // A code may have a box for each digit, and the page moves the focus on.
  const parts = isTextField(first) && first.maxLength === 1 ? Array.from(secret) : [secret];
  for (const [at, part] of parts.entries()) {
    const fault = at === 0 ? selectContent(number, false) : "";
    const field = focusedElement();
    if (fault || !field) return fault || "unsuited";
    secretFields.add(field);
    if (isTextField(field)) field.select();
    const key = { key: parts.length > 1 ? part : "Unidentified", bubbles: true, composed: true };
    field.dispatchEvent(new KeyboardEvent("keydown", key));
    if (focusedElement() !== field || !document.execCommand("insertText", false, part)) return "unsuited";
    field.dispatchEvent(new KeyboardEvent("keyup", key));
    await nextFrame();
  }
  return "";
}

/**
 * @param {number} number
 * @param {string} label
 * @returns {Fault}
 */
export function choose(number, label) {
  const select = elementOf(number);
  if (!select) return "gone";
  if (!(select instanceof HTMLSelectElement) || select.matches(":disabled")) return "unsuited";
  const option = enabledOptions(select).find((offered) => optionLabel(offered) === label);
  if (!option) return "unsuited";
  select.focus();
  option.selected = true;
  announceChange(select);
  return "";
}

/**
 * @param {number} number 0 for the window
 * @returns {Fault}
 */
export function scrollToEnd(number) {
  const box = number === 0 ? (document.scrollingElement ?? document.documentElement) : elementOf(number);
  if (!box) return "gone";
  if (number !== 0) box.scrollIntoView({ behavior: "instant", block: "nearest" });
  box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
  return "";
}
