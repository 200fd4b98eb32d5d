// Finds the words that tell what a control is for.
import { BOX_ROLES, classesOf } from "./roles.js";
import { CELL_BREAK, FRAME_MARK, LINE_BREAK, around, holds, textOf } from "./survey.js";
import { drawnText, matches, tidy } from "./tree.js";

/** @typedef {import("./survey.js").Spot} Spot */
/** @typedef {import("./survey.js").Survey} Survey */
/** @typedef {import("./roles.js").Found} Found */

const LONGEST_NAME = 150;
const LONGEST_ROW = 300;
const ROWS = 'tr, li, article, [role="row"], [role="listitem"]';
export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role="heading"]';
export const DIALOGS = 'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"]';

/** @type {(text: string, length?: number) => string} */
export const clipped = (text, length = LONGEST_NAME) => tidy(text).slice(0, length).toWellFormed();

/**
 * The text of the elements that an attribute names by their ids.
 * @param {Element} element
 * @param {string} attribute
 */
export function referredText(element, attribute) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const referred = element.getAttribute(attribute)?.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
  return tidy(referred?.map(drawnText).join(" ") ?? "");
}

/** @param {Element} element */
const ariaName = (element) => referredText(element, "aria-labelledby") || tidy(element.getAttribute("aria-label") ?? "");

/**
 * The nearest run of text from one piece towards another.
 * @param {Survey} survey
 * @param {number} from
 * @param {number} to is left out
 * @param {1 | -1} step
 * @param {boolean} sameLine
 */
function nearestText({ pieces }, from, to, step, sameLine) {
  let text = "";
  for (let at = from; (to - at) * step > 0 && text.length < LONGEST_NAME; at += step) {
    const piece = pieces[at] ?? "";
    const breaks = piece === LINE_BREAK || piece === CELL_BREAK;
    if (piece.startsWith(FRAME_MARK) || (breaks && /[\p{L}\p{N}]/u.test(text)) || (sameLine && piece === LINE_BREAK)) break;
    text = step > 0 ? text + piece : piece + text;
  }
  return tidy(text);
}

/**
 * The text before a field, unless that belongs to something else.
 * @param {Survey} survey
 * @param {Spot} spot
 * @param {number} first the piece after the previous control
 */
function textBefore(survey, spot, first) {
  let last = spot.start - 1;
  while (last >= first && !survey.nodes.has(last)) last--;
  const owner = survey.nodes.get(last)?.parentElement?.closest("table, label");
  const isAnothers = owner instanceof HTMLLabelElement ? owner.control !== null : owner && !owner.contains(spot.element);
  const text = nearestText(survey, spot.start - 1, first - 1, -1, false);
  const isProseFarAway = /\S+ \S+ .*[.!]$/.test(text) && last < (spot.parent?.start ?? 0);
  return isAnothers || isProseFarAway ? "" : text;
}

/**
 * The name of a field that has no label in the markup.
 * @param {Survey} survey
 * @param {Found} field
 * @param {Found | undefined} previous
 * @param {Found | undefined} next
 */
function looseLabel(survey, { spot, element, role }, previous, next) {
  const first = previous && previous.spot.end <= spot.start && !BOX_ROLES.includes(previous.role) ? previous.spot.end : 0;
  const before = textBefore(survey, spot, first);
  const after = nearestText(survey, spot.end, next?.spot.start ?? survey.pieces.length, 1, true);
  const own = element.getAttribute("title") || element.getAttribute("placeholder") || "";
  if (role === "checkbox" || role === "radio") return own || after || before;
  const sibling = element.previousElementSibling ?? element.parentElement?.previousElementSibling;
  const readsAsLabel = before.endsWith(":") || (sibling && matches(sibling, "label, th, td, dt"));
  return (readsAsLabel && before) || own || before || after;
}

/**
 * What stands for the text of a control that shows only a picture.
 * @param {Element} element
 */
function pictureName(element) {
  const described = [element, ...element.querySelectorAll("[alt], [aria-label], [title], title")];
  const names = described.map((part) => part.getAttribute("alt") || part.getAttribute("aria-label") || part.getAttribute("title") || (part.localName === "title" && part.textContent));
  if (names.some(Boolean)) return names.find(Boolean) || "";
  // An icon's text for screen readers is hidden, and a few words long.
  const hidden = tidy(drawnText(element));
  return hidden.split(" ").length <= 4 ? hidden : "";
}

/**
 * @param {Survey} survey
 * @param {Found} control
 * @param {Found | undefined} previous
 * @param {Found | undefined} next
 */
export function nameOf(survey, control, previous, next) {
  const { element, spot, role } = control;
  const aria = ariaName(element);
  if (role === "button" && element instanceof HTMLInputElement) {
    return clipped(element.alt || element.value || aria || element.title || (element.type === "button" ? "" : element.type === "reset" ? "Reset" : "Submit"));
  }
  if (matches(element, "input, select, textarea") || role === "textbox" || role === "combobox") {
    const labels = Array.from(/** @type {HTMLInputElement} */ (element).labels ?? [], (label) => {
      const seen = survey.spots.get(label);
      return (seen && textOf(survey, seen)) || pictureName(label);
    });
    return clipped(aria || tidy(labels.join(" ")) || looseLabel(survey, control, previous, next) || textOf(survey, spot));
  }
  const text = textOf(survey, spot);
  if (role === "scroller") return clipped(aria || text, LONGEST_NAME / 2);
  // What a reader sees counts even where the markup says otherwise.
  if (aria) return clipped(/\p{L}{2}/u.test(text) && !aria.toLowerCase().includes(text.toLowerCase()) ? `${aria} (${text})` : aria);
  if (/[\p{L}\p{N}]/u.test(text)) return clipped(text);
  return clipped(pictureName(element) || text || (role === "checkbox" || role === "radio" ? looseLabel(survey, control, previous, next) : ""));
}

/**
 * @param {Found} control
 * @param {boolean} isIcon whether it shows no words, so that its pictures must speak for it
 */
export function hintsOf({ element, spot }, isIcon) {
  const words = ["id", "name", "class", "title", "placeholder", "autocomplete"].map((name) => element.getAttribute(name) ?? "");
  for (const part of isIcon ? [element, ...element.querySelectorAll("img, i, span, svg, use")].slice(0, 4) : []) {
    const { backgroundImage, content } = part === element ? spot.style : getComputedStyle(part);
    const files = [part.getAttribute("src"), part.localName === "use" && part.getAttribute("href"), backgroundImage, content];
    words.push(classesOf(part), ...files.map((file) => (file && !file.includes("data:") && /([\w-]+)\.\w+(?:[?"][^/]*)?$|#([\w-]+)$/.exec(file)?.slice(1).join(" ")) || ""));
  }
  const split = words.join(" ").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase().match(/[\p{L}\p{N}]+/gu);
  return clipped(Array.from(new Set(split)).join(" "));
}

/** @param {Spot} box */
function isRepeated({ element }) {
  const classes = classesOf(element);
  const isLike = (/** @type {Element | null} */ other) => other?.localName === element.localName && classesOf(other) === classes;
  return !matches(element, "td, th") && (isLike(element.previousElementSibling) || isLike(element.nextElementSibling));
}

/**
 * The text of the row or card around a control. For one of several twins, that is the largest box without the others.
 * @param {Survey} survey
 * @param {Spot} spot
 * @param {Spot[]} twins the nearest controls of the same name
 */
export function rowOf(survey, spot, twins) {
  const own = textOf(survey, spot);
  // A card that is clicked as a whole is its own row.
  if (twins.length === 0 && spot.element.localName === "div" && spot.element.childElementCount > 1 && isRepeated(spot)) return clipped(own, LONGEST_ROW);
  let row = "";
  for (let box = spot.parent; box && box.element !== document.body; box = box.parent) {
    const outer = box;
    if (twins.some((twin) => holds(outer, twin))) break;
    const text = textOf(survey, box);
    if (text === own && box.element.localName === "tr") return "";
    if (text === own) continue;
    if (matches(box.element, ROWS)) return clipped(text, LONGEST_ROW);
    // What holds the page's main heading, or a table, is more than a row.
    if (box.element.querySelector("h1, table")) break;
    if (twins.length > 0 && (row === "" || text.length <= LONGEST_ROW)) row = text;
    if (text.length > LONGEST_ROW) break;
    if (twins.length === 0 && isRepeated(box)) return clipped(text, LONGEST_ROW);
  }
  return clipped(row, LONGEST_ROW);
}

/**
 * @param {Survey} survey
 * @param {Spot} spot
 * @param {Spot | undefined} heading the last before it
 */
export function groupOf(survey, spot, heading) {
  const box = around(spot.parent, ({ element }) => matches(element, `fieldset, [role="group"], [role="radiogroup"], ${DIALOGS}`));
  if (box) {
    const caption = box.element.querySelector(`legend, ${HEADINGS}`);
    const seen = caption && survey.spots.get(caption);
    const title = ariaName(box.element) || (seen ? textOf(survey, seen) : "");
    if (title || matches(box.element, DIALOGS)) return clipped(title);
  }
  return heading ? clipped(textOf(survey, heading)) : "";
}
