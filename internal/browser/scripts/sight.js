// Judges what a reader can see.
import { matches } from "./tree.js";

const SMALLEST_FONT_PX = 6;
const SMALLEST_BOX_PX = 3;
const FAINTEST_OPACITY = 0.1;
/** The least difference from the background, in any of red, green and blue from 0 to 255, that can be read. */
const LEAST_DIFFERENCE = 20;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/** @typedef {[red: number, green: number, blue: number, alpha: number]} Colour */

/**
 * What an element's ancestors do to it.
 * @typedef {object} Setting
 * @property {number} opacity
 * @property {Colour | null} background null over a picture
 * @property {Area} area where the element can be seen, or scrolled to
 * @property {Area} positionedArea the same, for an element that is positioned absolutely
 */

/** @type {Area} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {Map<string, Colour>} */
const colours = new Map();

/**
 * @param {string} css a computed colour, in any notation
 * @returns {Colour}
 */
function parseColour(css) {
  let colour = colours.get(css);
  if (!colour) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = css.startsWith("rgb") ? (css.match(/[\d.]+/g) ?? []).map(Number) : paint(css);
    colour = [red, green, blue, alpha];
    colours.set(css, colour);
  }
  return colour;
}

/**
 * @param {string} css
 * @returns {number[]}
 */
function paint(css) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return [];
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  return Array.from(canvas.getImageData(0, 0, 1, 1).data, (value, channel) => (channel === 3 ? value / 255 : value));
}

/**
 * @param {Colour} top
 * @param {Colour | null} below
 * @returns {Colour | null}
 */
function blend(top, below) {
  const alpha = top[3];
  if (alpha === 1) return top;
  if (alpha === 0 || !below) return below;
  /** @param {0 | 1 | 2} channel */
  const mix = (channel) => top[channel] * alpha + below[channel] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

/** @type {(a: Area, b: Area) => Area} */
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/**
 * The lesser of the width and the height of an element's part in an area.
 * @param {Element} element
 * @param {Area} area
 */
export function narrowestSide(element, area) {
  const seen = overlap(element.getBoundingClientRect(), area);
  return Math.min(seen.right - seen.left, seen.bottom - seen.top);
}

/** @param {Area} area */
const isLargeEnough = (area) => area.right - area.left >= 2 && area.bottom - area.top >= SMALLEST_BOX_PX;

/**
 * The colour behind a page that sets none, which its colour scheme decides.
 * @param {Document} page
 */
function canvasColour(page) {
  const probe = page.createElement("meta");
  probe.style.setProperty("background-color", "Canvas", "important");
  (page.head ?? page.documentElement).append(probe);
  const colour = parseColour(getComputedStyle(probe).backgroundColor);
  probe.remove();
  return colour;
}

/**
 * No reader scrolls several screens sideways to a box that stands alone.
 * @param {Area} area
 * @param {Element} container
 * @returns {Area}
 */
function withinReach(area, container) {
  const { left, right } = container.getBoundingClientRect();
  return overlap(area, { ...EVERYWHERE, left: left - innerWidth, right: right + innerWidth });
}

/**
 * Where a fixed box can be seen. One as tall as the screen is a page that a dialog has locked.
 * @param {Element} element
 * @returns {Area}
 */
const screenFor = (element) => ({ left: 0, top: 0, right: innerWidth, bottom: element.clientHeight > innerHeight / 2 ? Infinity : innerHeight });

/**
 * @param {Document} page
 * @returns {Setting}
 */
export function pageSetting(page) {
  pictures = undefined;
  const root = page.documentElement;
  const style = getComputedStyle(page.body ?? root);
  const { left, top } = root.getBoundingClientRect();
  const growsLeftwards = style.direction === "rtl" || style.writingMode === "vertical-rl";
  const area = { ...EVERYWHERE, top: Math.min(top, 0), left: growsLeftwards ? -Infinity : Math.min(left, 0) };
  return {
    opacity: 1,
    background: canvasColour(page),
    area,
    positionedArea: withinReach(area, root),
  };
}

/**
 * The area in which an element's content can be seen, or null if there is none.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Area} area
 * @returns {Area | null}
 */
function contentArea(element, style, area) {
  if (style.overflow === "visible" || ["inline", "contents"].includes(style.display) || matches(element, "html, body")) return area;
  const box = element.getBoundingClientRect();
  if (!isLargeEnough(overlap(box, area))) return null;
  // A box as tall as the screen is a page that scripts scroll.
  if (/auto|scroll/.test(style.overflow) || box.height > innerHeight / 2) {
    const left = style.direction === "rtl" ? -Infinity : box.left - element.scrollLeft;
    return { ...EVERYWHERE, left, top: box.top - element.scrollTop };
  }
  return overlap(area, box);
}

/**
 * The setting inside an element, or null if nothing in it can be seen.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Setting} outer
 * @returns {Setting | null}
 */
export function settingInside(element, style, outer) {
  if (style.display === "none" || style.contentVisibility === "hidden") return null;
  const opacity = outer.opacity * Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
  if (opacity < FAINTEST_OPACITY || /^(inset\((50|100)%|circle\(0(px|%)?[ )])/.test(style.clipPath)) return null;

  const position = style.position;
  let area = outer.area;
  if (position === "absolute" || position === "fixed") {
    const [top = 0, right = Infinity, bottom = Infinity, left = 0] = (style.getPropertyValue("clip").match(/-?[\d.]+(?=px)/g) ?? []).map(Number);
    if (!isLargeEnough({ top, right, bottom, left })) return null;
    area = position === "absolute" ? outer.positionedArea : screenFor(element);
  }
  const inner = contentArea(element, style, area);
  if (!inner) return null;
  return {
    opacity,
    background: style.backgroundImage === "none" ? blend(parseColour(style.backgroundColor), outer.background) : null,
    area: inner,
    positionedArea: position === "static" ? outer.positionedArea : withinReach(inner, element),
  };
}

/**
 * Whether text stands out from what is behind it.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Setting} setting
 */
function standsOut(element, style, { background, opacity }) {
  const [red, green, blue, alpha] = parseColour(style.webkitTextFillColor);
  if (!background) return alpha > 0 || style.backgroundClip === "text";
  const difference = Math.max(Math.abs(red - background[0]), Math.abs(green - background[1]), Math.abs(blue - background[2]));
  return difference * alpha * opacity >= LEAST_DIFFERENCE || (alpha > 0 && liesOverPicture(element));
}

/** @type {Area[] | undefined} */
let pictures;

/** @param {Element} element */
function liesOverPicture(element) {
  pictures ??= Array.from(document.querySelectorAll("img, video, canvas"))
    .filter((picture) => picture.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !picture.closest("p, li, td"))
    .map((picture) => picture.getBoundingClientRect());
  const box = element.getBoundingClientRect();
  return pictures.some((picture) => picture.left <= box.left && picture.right >= box.right && picture.top <= box.top && picture.bottom >= box.bottom);
}

const range = document.createRange();

/**
 * Whether a reader can see a piece of text.
 * @param {Node} text
 * @param {Element} parent
 * @param {CSSStyleDeclaration} style the parent's
 * @param {Setting} setting inside the parent
 */
export function isLegible(text, parent, style, setting) {
  if (style.visibility !== "visible" || parseFloat(style.fontSize) < SMALLEST_FONT_PX || !standsOut(parent, style, setting)) return false;
  range.selectNodeContents(text);
  const box = range.getBoundingClientRect();
  const seen = overlap(box, setting.area);
  return seen.right > seen.left && seen.bottom - seen.top >= SMALLEST_BOX_PX;
}
