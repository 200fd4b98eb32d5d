// Walks once through what a reader can see, and keeps each element's place in the text.
import { isLegible, narrowestSide, pageSetting, settingInside } from "./sight.js";
import { drawnChildren, matches, tidy } from "./tree.js";

/** @typedef {import("./sight.js").Setting} Setting */

/**
 * An element that is drawn.
 * @typedef {object} Spot
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {Setting} setting
 * @property {Spot | undefined} parent
 * @property {number} start its first piece of text
 * @property {number} end the piece after its last
 * @property {number} index its place among the spots
 * @property {number} last the place of its last descendant
 * @property {boolean} faded a field that is transparent, since the page draws a prettier one beneath it
 * @property {string} [text]
 */

/**
 * @typedef {object} Survey
 * @property {Map<Element, Spot>} spots in the order of the document
 * @property {string[]} pieces texts, LINE_BREAK, CELL_BREAK, and FRAME_MARK before a frame's place among the spots
 * @property {Map<number, Text>} nodes where the texts among the pieces came from
 */

export const LINE_BREAK = "\n";
export const CELL_BREAK = "\t";
export const FRAME_MARK = "\f";
/** Names and rows are cut long before this. */
const LONGEST_TEXT = 400;
/** A longer row is a page's layout. */
const LONGEST_TABLE_ROW = 1000;
const WITHOUT_CHILDREN = new Set(["script", "style", "noscript", "select", "textarea", "canvas", "video", "audio", "object", "iframe", "frame"]);

/** @param {Element} element */
export const isFrame = (element) => element.localName === "iframe" || element.localName === "frame";

/** @type {(outer: Spot, inner: Spot) => boolean} */
export const holds = (outer, inner) => outer.index <= inner.index && inner.index <= outer.last;

/**
 * The nearest of a spot and its ancestors that passes a test.
 * @param {Spot | undefined} spot
 * @param {(spot: Spot) => boolean} passes
 */
export function around(spot, passes) {
  while (spot && !passes(spot)) spot = spot.parent;
  return spot;
}

/**
 * Whether an element takes up room where it can be seen.
 * @param {Spot} spot
 */
export function isShown({ element, style, setting: { area } }) {
  return style.visibility === "visible" && narrowestSide(element, area) >= 2;
}

/** @param {string} text with cell breaks */
const withCells = (text) => text.split(CELL_BREAK).map(tidy).filter(Boolean).join(" | ");

/**
 * The start of an element's visible text, on one line.
 * @param {Survey} survey
 * @param {Spot} spot
 */
export function textOf({ pieces }, spot) {
  if (spot.text === undefined) {
    let text = "";
    for (let at = spot.start, length = 0; at < spot.end && length <= LONGEST_TEXT; at++) {
      const piece = pieces[at] ?? "";
      if (piece.startsWith(FRAME_MARK)) continue;
      text += piece;
      length += piece.trim().length;
    }
    spot.text = withCells(text);
  }
  return spot.text;
}

/**
 * The page's lines, among which a frame stands as its place among the spots.
 * @param {Survey} survey
 * @returns {(string | number)[]}
 */
export function linesOf({ pieces }) {
  const lines = pieces.join("").split(LINE_BREAK);
  return lines.map((line) => (line.startsWith(FRAME_MARK) ? Number(line.slice(1)) : withCells(line).toWellFormed())).filter((line) => line !== "");
}

/**
 * Puts a table row on one line, unless it holds a table, a frame or a whole page.
 * @param {string[]} pieces
 * @param {Spot} row
 */
function joinRow(pieces, row) {
  if (row.element.querySelector("table, iframe") || pieces.slice(row.start).join("").length > LONGEST_TABLE_ROW) return;
  for (let at = row.start; at < pieces.length; at++) if (pieces[at] === LINE_BREAK) pieces[at] = " ";
}

/**
 * What parts an element's text from that around it.
 * @param {Element} element
 * @param {string} display
 */
function breakAround(element, display) {
  if (display === "table-cell" || /cell$|header$/.test(element.getAttribute("role") ?? "")) return CELL_BREAK;
  if (element.localName === "br") return LINE_BREAK;
  if (display === "inline" || display === "contents") return "";
  return display.startsWith("inline") ? " " : LINE_BREAK;
}

/**
 * @param {Survey} survey
 * @param {Element} element
 * @param {Setting} outer
 * @param {Spot} [parent]
 */
function surveyElement(survey, element, outer, parent) {
  const { pieces, spots } = survey;
  const style = getComputedStyle(element);
  const inside = settingInside(element, style, outer);
  if (!inside && !(matches(element, 'select, [type="checkbox"], [type="radio"], [type="file"]') && element.checkVisibility())) return;
  const setting = inside ?? outer;
  const edge = breakAround(element, style.display);
  if (edge) pieces.push(edge);
  /** @type {Spot} */
  const spot = { element, style, setting, parent, start: pieces.length, end: 0, index: spots.size, last: 0, faded: !inside };
  spots.set(element, spot);
  if (isFrame(element) && isShown(spot)) pieces.push(LINE_BREAK, FRAME_MARK + spot.index, LINE_BREAK);

  const isFolded = element.localName === "details" && !element.hasAttribute("open");
  for (const child of WITHOUT_CHILDREN.has(element.localName) ? [] : drawnChildren(element)) {
    if (child instanceof Element) {
      if (!isFolded || child.localName === "summary") surveyElement(survey, child, setting, spot);
    } else if (child instanceof Text && !isFolded) {
      if (!/\S/.test(child.data)) pieces.push(" ");
      else if (isLegible(child, element, style, setting)) {
        survey.nodes.set(pieces.length, child);
        pieces.push(child.data.replace(style.whiteSpace.startsWith("pre") ? /[^\S\n]+/g : /\s+/g, " "));
      }
    }
  }
  if (style.display === "table-row" || element.getAttribute("role") === "row") joinRow(pieces, spot);
  spot.end = pieces.length;
  spot.last = spots.size - 1;
  if (edge) pieces.push(edge);
}

/** @returns {Survey} */
export function surveyPage() {
  /** @type {Survey} */
  const survey = { spots: new Map(), pieces: [], nodes: new Map() };
  if (document.documentElement) surveyElement(survey, document.documentElement, pageSetting(document));
  return survey;
}
