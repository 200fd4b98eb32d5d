// Writes a page out as HTML.
import { banners, unfold } from "./reader.js";
import { isLegible, narrowestSide, pageSetting, settingInside } from "./sight.js";
import { drawnChildren, hasText, matches } from "./tree.js";

/** @typedef {import("./sight.js").Setting} Setting */
/** @typedef {{url: string, html?: string, tooLarge?: boolean, botCheck?: boolean}} Snapshot */
/** @typedef {(frame: Element) => string} FrameWriter */

const WITHOUT_TEXT = new Set(["script", "style", "noscript", "template", "link", "canvas", "video", "audio", "object", "embed", "select", "textarea", "svg", "noframes"]);
const WITHOUT_END_TAG = new Set(["area", "base", "br", "col", "hr", "img", "input", "meta", "source", "track", "wbr"]);
const FORMULAS = ".katex, .MathJax, mjx-container";
const CHALLENGES =
  '#challenge-form, #challenge-running, #px-captcha, .cf-turnstile, .g-recaptcha, .h-captcha, altcha-widget, #anubis_challenge, form[action*="captcha" i], iframe[src*="captcha" i], script[src*="/challenge-platform/"][src*="chl_page"]';
const CHALLENGE_WORDS = /(verify|verifying|confirm|prove) (that )?you('re| are) (a )?(human|not a (ro)?bot)|are you a (human|robot)|checking your browser|unusual traffic/i;
/** A page with more text than this is more than a bot check, though it may hold one in a form. */
const LONGEST_CHALLENGE = 600;

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);

/**
 * Leaves out the attributes that style or hide, since what is written has been seen, and a field's value, which may be a password.
 * @param {Element} element
 */
function startTag(element) {
  let tag = `<${element.localName}`;
  for (const name of element.getAttributeNames()) {
    if (name !== "style" && name !== "hidden" && !(name === "value" && element.localName === "input")) tag += ` ${name}="${escaped(element.getAttribute(name) ?? "")}"`;
  }
  return `${tag}>`;
}

/**
 * @param {Element} element
 * @param {Setting} outer
 * @param {FrameWriter} writeFrame
 * @returns {string}
 */
function seenHTML(element, outer, writeFrame) {
  const name = element.localName;
  if (WITHOUT_TEXT.has(name) || banners.has(element)) return "";
  const style = getComputedStyle(element);
  const setting = settingInside(element, style, outer);
  if (!setting) return "";
  if (name === "iframe" || name === "frame") return isFrameSeen(element, style, setting) ? writeFrame(element) : "";
  if (WITHOUT_END_TAG.has(name)) return startTag(element);
  // A formula is drawn in pieces, and its MathML, which is for screen readers, says how they belong together.
  const formula = matches(element, FORMULAS) && element.querySelector("math");
  if (formula) return style.visibility === "visible" ? formula.outerHTML : "";
  // Such a section is laid out only when it is scrolled to.
  if (style.contentVisibility === "auto") /** @type {HTMLElement} */ (element).style.setProperty("content-visibility", "visible", "important");

  // The parser drops a line break that directly follows <pre>.
  let html = name === "pre" ? "\n" : "";
  for (const child of drawnChildren(element)) {
    if (child.nodeType === Node.ELEMENT_NODE) {
      html += seenHTML(/** @type {Element} */ (child), setting, writeFrame);
    } else if (child.nodeType === Node.TEXT_NODE) {
      const text = child.nodeValue ?? "";
      html += !/\S/.test(text) || isLegible(child, element, style, setting) ? escaped(text) : "";
    }
  }
  return name === "slot" || name === "frameset" ? html : `${startTag(element).slice(0, -1)}${meaningfulStyle(style)}>${html}</${name}>`;
}

/**
 * The attribute for a style that changes what text means: struck, raised or lowered.
 * @param {CSSStyleDeclaration} style
 */
function meaningfulStyle(style) {
  if (style.textDecorationLine.includes("line-through")) return ' style="text-decoration:line-through"';
  return style.display === "inline" && ["super", "sub"].includes(style.verticalAlign) ? ` style="vertical-align:${style.verticalAlign}"` : "";
}

/**
 * @param {Element} frame
 * @param {CSSStyleDeclaration} style
 * @param {Setting} setting
 */
function isFrameSeen(frame, style, setting) {
  const SMALLEST_FRAME_PX = 20;
  return style.visibility === "visible" && narrowestSide(frame, setting.area) >= SMALLEST_FRAME_PX;
}

/**
 * The text of a frame from the page's own origin.
 * @type {FrameWriter}
 */
function frameHTML(frame) {
  const inner = /** @type {HTMLIFrameElement} */ (frame).contentDocument;
  return inner?.body ? `<div>${seenHTML(inner.body, pageSetting(inner), frameHTML).replace(/^<body[^>]*>|<\/body>$/g, "")}</div>` : "";
}

/** The page's title and what it says about itself, such as its date. */
function headHTML() {
  const about = document.querySelectorAll('meta[name], meta[property], meta[itemprop], base[href], link[rel="canonical"], link[rel="next"], link[rel="prev"]');
  const data = document.querySelectorAll('script[type="application/ld+json"]');
  return [
    `<meta charset="utf-8"><title>${escaped(document.title)}</title>`,
    ...Array.from(about, startTag),
    ...Array.from(data, (script) => `${startTag(script)}${(script.textContent ?? "").replaceAll("<", "\\u003c")}</script>`),
  ].join("");
}

export const responseStatus = () => /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0]?.responseStatus ?? 0;

export function isBotCheck() {
  if (hasText()) return false;
  const text = document.body?.innerText ?? "";
  return text.length < LONGEST_CHALLENGE && (document.querySelector(CHALLENGES) !== null || CHALLENGE_WORDS.test(`${document.title} ${text}`));
}

/**
 * @param {string} html
 * @param {number} limit
 * @returns {Snapshot}
 */
const snapshot = (html, limit) => (html.length > limit ? { url: location.href, tooLarge: true } : { url: location.href, html: html.toWellFormed() });

/**
 * The page without what a reader cannot see.
 * @param {number} limit characters
 * @returns {Snapshot}
 */
export function seenPage(limit) {
  if (isBotCheck()) return { url: location.href, botCheck: true };
  unfold();
  return standingPage(limit, frameHTML);
}

/**
 * What a reader can see without opening anything.
 * @param {number} limit characters
 * @param {FrameWriter} writeFrame
 * @returns {Snapshot}
 */
export function standingPage(limit, writeFrame) {
  const root = document.documentElement;
  const setting = settingInside(root, getComputedStyle(root), pageSetting(document));
  const body = setting && document.body ? seenHTML(document.body, setting, writeFrame) : "";
  return snapshot(`<!doctype html>${startTag(root)}<head>${headHTML()}</head>${body}</html>`, limit);
}

/**
 * The page as it stands.
 * @param {number} limit characters
 * @returns {Snapshot}
 */
export function wholePage(limit) {
  return snapshot(`<!doctype html>${document.documentElement.outerHTML}`, limit);
}
