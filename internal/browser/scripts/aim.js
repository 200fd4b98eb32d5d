// Finds where the pointer reaches a control.
import { elementOf, focusedElement, handles } from "./known.js";
import { elementAt } from "./layers.js";
import { DIALOGS } from "./names.js";
import { nextFrame } from "./reader.js";
import { isEditor } from "./roles.js";
import { drawnParent, matches } from "./tree.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Partial<Point> & {fault?: "gone" | "covered", scrolled?: boolean, underSuggestions?: boolean, downloads?: boolean}} Aim */

/** Where in a box to try, as shares of its width and height. */
const SHARES = [0.5, 0.2, 0.8, 0.04, 0.96];

/**
 * An element and those that it is drawn inside.
 * @param {Element | null} element
 */
function lineage(element) {
  const line = [];
  for (; element; element = drawnParent(element)) line.push(element);
  return line;
}

/**
 * Whether a click on one element works a control, and no other control inside it.
 * @param {Element | null} hit
 * @param {Element} control
 * @param {Element} handle
 * @param {boolean} anywhere whether other controls inside it will do
 */
function works(hit, control, handle, anywhere) {
  for (const element of lineage(hit)) {
    if (element === handle || element === control || (element instanceof HTMLLabelElement && element.control === control)) return true;
    if (!anywhere && handles.has(element) && !element.contains(control)) return false;
  }
  // Pages draw a placeholder or a tick over a field.
  const isOrnament = hit?.parentNode === control.parentNode && hit.clientHeight <= 2 * control.clientHeight && !hit.querySelector("a, button, input");
  return control instanceof HTMLInputElement && isOrnament;
}

/**
 * @param {Element} control
 * @param {Element} handle
 * @param {boolean} anywhere
 * @returns {Point | undefined}
 */
function freePoint(control, handle, anywhere) {
  const content = document.createRange();
  content.selectNodeContents(handle);
  for (const box of [...handle.getClientRects(), ...content.getClientRects()].slice(0, 6)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const down of SHARES) {
      for (const across of SHARES) {
        const point = { x: left + width * across, y: top + height * down };
        if (works(elementAt(point.x, point.y), control, handle, anywhere)) return point;
      }
    }
  }
  return undefined;
}

/**
 * Whether what covers a control may be the suggestions or the calendar of the field that has the focus.
 * @param {Element} handle
 */
function isUnderSuggestions(handle) {
  const focused = focusedElement();
  if (!focused || !(matches(focused, "input, textarea") || isEditor(focused))) return false;
  const { left, top, width, height } = handle.getBoundingClientRect();
  return !lineage(elementAt(left + width / 2, top + height / 2)).some((box) => matches(box, DIALOGS) && box.contains(focused));
}

/**
 * Scrolls a control into view if it must, and gives a point of this frame at which it is on top.
 * @param {number} number
 * @param {boolean} anywhere whether a point on another control inside it will do
 * @param {boolean} centre whether to scroll in any case, since the frame itself is out of view
 * @returns {Promise<Aim>}
 */
export async function aim(number, anywhere, centre) {
  const control = elementOf(number);
  const handle = control && (handles.get(control) ?? control);
  if (!control || !handle || !(handle.checkVisibility({ visibilityProperty: true }) || getComputedStyle(handle).display === "contents")) return { fault: "gone" };
  let point = centre ? undefined : freePoint(control, handle, anywhere);
  const scrolled = !point;
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (point) break;
    handle.scrollIntoView({ behavior: "instant", block, inline: "nearest" });
    await nextFrame();
    point = freePoint(control, handle, anywhere);
  }
  if (!point) return { fault: "covered", underSuggestions: isUnderSuggestions(handle) };
  return { ...point, scrolled, downloads: matches(handle, "a[download]") };
}

/**
 * Where a frame's own viewport lies in this one.
 * @param {Element} frame
 */
export function viewportOf(frame) {
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = frame instanceof HTMLElement && frame.offsetWidth > 0 ? box.width / frame.offsetWidth : 1;
  return { x: box.left + (frame.clientLeft + parseFloat(paddingLeft)) * scale, y: box.top + (frame.clientTop + parseFloat(paddingTop)) * scale, scale };
}

/**
 * Turns a point inside a frame into one of this frame, if nothing lies over it here.
 * @param {number} number the frame's
 * @param {Aim & Point} inner
 * @returns {Promise<Aim>}
 */
export async function aimThrough(number, inner) {
  // Scrolling reaches the process of another origin a frame later, and the browser's routing of clicks after that.
  if (inner.scrolled) await nextFrame().then(nextFrame);
  const frame = elementOf(number);
  if (!frame) return { fault: "gone" };
  const viewport = viewportOf(frame);
  const point = { x: viewport.x + inner.x * viewport.scale, y: viewport.y + inner.y * viewport.scale };
  return elementAt(point.x, point.y) === frame ? { ...inner, ...point } : { fault: "covered" };
}
