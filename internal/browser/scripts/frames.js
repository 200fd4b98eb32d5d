// Gives what a session reads and pictures of one frame.
import { viewportOf } from "./aim.js";
import { elementOf, handles, numberOf, numbering, secretFields } from "./known.js";
import { findBanners } from "./reader.js";
import { responseStatus, standingPage } from "./snapshot.js";
import { LINE_BREAK, isFrame, isShown, surveyPage } from "./survey.js";
import { matches } from "./tree.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * The visible HTML, with a comment that holds its number in place of each frame.
 * @param {number} nextNumber
 * @param {number} limit characters
 */
export function read(nextNumber, limit) {
  numbering.next = nextNumber;
  findBanners();
  const isText = !/html|xml|^image/.test(document.contentType);
  const page = isText ? { url: location.href, html: document.querySelector("pre")?.textContent ?? "" } : standingPage(limit, (frame) => `<!--${numberOf(frame)}-->`);
  return { ...page, textType: isText ? document.contentType : "", status: responseStatus(), nextNumber: numbering.next };
}

/** @type {(box: DOMRect) => Box} */
const plainBox = ({ x, y, width, height }) => ({ x, y, width, height });

/**
 * What may have to be masked: secret fields, and each other field and line with its text.
 * @param {number} nextNumber
 * @param {number} marked the number of a control
 */
export function patches(nextNumber, marked) {
  numbering.next = nextNumber;
  const { spots, pieces, nodes } = surveyPage();
  /** @type {{boxes: Box[], text?: string, secret?: boolean, marked?: boolean}[]} */
  const found = [];
  const frames = [];
  for (const spot of spots.values()) {
    const { element } = spot;
    if (isFrame(element) && isShown(spot)) frames.push({ number: numberOf(element), box: plainBox(element.getBoundingClientRect()), ...viewportOf(element) });
    const secret = secretFields.has(element) || matches(element, 'input[type="password"]');
    const text = matches(element, "input, textarea, select") ? /** @type {HTMLInputElement} */ (element).value : "";
    if (secret || text) found.push({ boxes: [plainBox(element.getBoundingClientRect())], text: secret ? "" : text, secret });
  }
  const text = document.createRange();
  let line = { text: "", boxes: /** @type {Box[]} */ ([]) };
  for (const [at, piece] of [...pieces, LINE_BREAK].entries()) {
    const node = nodes.get(at);
    line.text += piece;
    if (node) {
      text.selectNodeContents(node);
      line.boxes.push(plainBox(text.getBoundingClientRect()));
    } else if (piece === LINE_BREAK) {
      if (line.boxes.some(({ y, height }) => y < innerHeight && y + height > 0)) found.push(line);
      line = { text: "", boxes: [] };
    }
  }
  const control = elementOf(marked);
  if (control) found.push({ boxes: [plainBox((handles.get(control) ?? control).getBoundingClientRect())], marked: true });
  return { patches: found, frames, width: innerWidth, nextNumber: numbering.next };
}
