// Tells what lies over what.
import { DIALOGS } from "./names.js";
import { banners } from "./reader.js";
import { classesOf } from "./roles.js";
import { around, holds } from "./survey.js";
import { matches } from "./tree.js";

/** @typedef {import("./survey.js").Spot} Spot */
/** @typedef {import("./survey.js").Survey} Survey */

/**
 * The element that a click at a point would reach.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const root = hit.shadowRoot;
    const inner = root.elementFromPoint(x, y);
    // Over slotted text, a shadow root names its own host.
    const next = inner === hit ? root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root) : inner;
    if (!next) break;
    hit = next;
  }
  return hit;
}

/**
 * Finds dialogs and banners, and what they cover.
 * @param {Survey} survey
 */
export function findLayers(survey) {
  const texts = Array.from(survey.nodes.keys());
  /** @param {Spot} spot */
  const isDialog = (spot) => {
    const { element } = spot;
    if (banners.has(element) || matches(element, DIALOGS)) return true;
    if (spot.style.position !== "fixed" || matches(element, "html, body, nav, header, aside") || element.querySelector("main, nav")) return false;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isCentral = left < innerWidth / 2 && innerWidth / 2 < right && top < innerHeight / 2 && innerHeight / 2 < bottom;
    const leavesText = (texts[0] ?? spot.start) < spot.start || (texts.at(-1) ?? 0) >= spot.end;
    return leavesText && (isCentral || /modal|dialog|popup|overlay|banner/i.test(`${element.getAttribute("id")} ${classesOf(element)}`));
  };
  const dialogs = Array.from(survey.spots.values()).filter(isDialog);
  /** @param {Spot} spot */
  const dialogAround = (spot) => dialogs.find((dialog) => holds(dialog, spot));
  /** @type {(x: number, y: number) => Spot | undefined} */
  const dialogAt = (x, y) => {
    const hit = survey.spots.get(elementAt(x, y) ?? document.documentElement);
    return hit && dialogAround(hit);
  };
  const grid = [0.02, 0.5, 0.96];
  const coversAll = dialogs.length > 0 && grid.every((x) => grid.every((y) => dialogAt(x * innerWidth, y * innerHeight)));

  return {
    /** @param {Spot} spot */
    isModal: (spot) => dialogAround(spot) !== undefined,
    /** @param {Spot} spot */
    isCovered(spot) {
      if (around(spot, ({ element }) => element.hasAttribute("inert"))) return true;
      if (dialogs.length === 0) return false;
      const own = dialogAround(spot);
      const { left, top, width, height } = spot.element.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + height / 2];
      if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) return coversAll && !own;
      const over = dialogAt(x, y);
      if (!over || over === own) return false;
      // What a dialog has scrolled out of sight lies over its backdrop, which has no text.
      return !own || texts.some((at) => over.start <= at && at < over.end);
    },
  };
}
