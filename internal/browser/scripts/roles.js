// Finds the elements that can be acted on, each once.
import { listensFor } from "./known.js";
import { around, holds, isFrame, isShown, textOf } from "./survey.js";
import { matches, roots } from "./tree.js";

/** @typedef {import("./survey.js").Spot} Spot */
/** @typedef {import("./survey.js").Survey} Survey */

/**
 * @typedef {object} Found
 * @property {Spot} spot where it stands in the page
 * @property {Element} element
 * @property {Element} handle what is clicked in its place
 * @property {string} role
 * @property {boolean} guessed its role comes from its looks or its listeners, not from its markup
 * @property {boolean} [hovers]
 */

/** @type {Record<string, string | undefined>} */
const ARIA_ROLES = {
  button: "button", link: "link", tab: "tab", combobox: "combobox", radio: "radio", checkbox: "checkbox", switch: "checkbox",
  option: "option", menuitem: "option", menuitemcheckbox: "option", menuitemradio: "option", treeitem: "option", slider: "draggable",
};
/** @type {Record<string, string | undefined>} */
const INPUT_ROLES = { button: "button", submit: "button", reset: "button", image: "button", checkbox: "checkbox", radio: "radio", file: "file" };
/** The roles of boxes, which leave the controls inside them as they are. */
export const BOX_ROLES = ["scroller", "dropzone", "frame"];
/** With more text than this, an element that only has a listener is listening for its children. */
const LONGEST_CLICKABLE = 200;

/** @param {Element} element */
export const classesOf = (element) => element.getAttribute("class") ?? "";

/** @param {Element} element */
export const isEditor = (element) => element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;

/**
 * @param {Element} element
 * @returns {string | undefined}
 */
function declaredRole(element) {
  const aria = ARIA_ROLES[element.getAttribute("role") ?? ""];
  if (element instanceof HTMLInputElement) return INPUT_ROLES[element.type] ?? (aria === "combobox" && element.readOnly ? aria : "textbox");
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLTextAreaElement) return (element.readOnly || element.disabled) && canScroll(element) ? "scroller" : "textbox";
  if (isEditor(element)) return "textbox";
  if (element.getAttribute("aria-haspopup") === "listbox") return "combobox";
  if (aria) return aria;
  if (element.localName === "button" || element.localName === "summary") return "button";
  if (element.localName === "a" && element.hasAttribute("href")) return "link";
  return isFrame(element) ? "frame" : undefined;
}

/** @param {Element} element */
export const canScroll = (element) => element.scrollHeight - element.scrollTop - element.clientHeight > 2;

/** @param {Spot} spot */
function isScroller({ element, style, parent }) {
  if (element === document.scrollingElement) return window !== window.top && canScroll(element);
  // The body's overflow is the window's, unless the root has its own.
  if (!parent || (element === document.body && parent.style.overflowY === "visible")) return false;
  return /auto|scroll/.test(style.overflowY) && canScroll(element);
}

/** @type {(spot: Spot, cursors: RegExp) => boolean} */
const setsCursor = ({ style, parent }, cursors) => cursors.test(style.cursor) && style.cursor !== parent?.style.cursor;

/** @param {Spot} spot */
const isInFloatingList = (spot) =>
  around(spot.parent, ({ element, style }) => matches(element, '[role="listbox"], [role="menu"]') || (style.position === "absolute" && spot.parent?.element === element)) ??
  (spot.element.localName === "li" && spot.parent?.parent?.style.position === "absolute");

/**
 * @param {Survey} survey
 * @param {Spot} spot
 * @returns {string | undefined}
 */
function guessedRole(survey, spot) {
  const { element } = spot;
  if (isScroller(spot)) return "scroller";
  if (!spot.parent || element === document.body) return undefined;
  const classes = classesOf(element);
  const drags = element.getAttribute("draggable") === "true" || setsCursor(spot, /^(move|grab|all-scroll)$/) || /draggable(\s|$)|sortable-handle/.test(classes);
  if (drags && !around(spot, (box) => matches(box.element, 'dialog, [role$="dialog"]') && (box === spot || box === spot.parent))) return "draggable";
  const isSmall = () => textOf(survey, spot).length <= LONGEST_CLICKABLE && element.clientHeight * element.clientWidth < (innerHeight * innerWidth) / 3;
  const listens = listensFor(element, "click") || listensFor(element, "press") || element.hasAttribute("onclick");
  if (listensFor(element, "drop") || /drop-?(pable|zone|target|area)/i.test(classes)) return listens ? "clickable" : "dropzone";
  if (!setsCursor(spot, /^pointer$/) && !(listens && isSmall())) return undefined;
  if (around(spot, (box) => box.element instanceof HTMLLabelElement && box.element.control !== null)) return undefined;
  const hasLikeSiblings = element.localName === "li" || [element.previousElementSibling, element.nextElementSibling].some((other) => other && classesOf(other) === classes);
  return hasLikeSiblings && isInFloatingList(spot) ? "option" : "clickable";
}

/**
 * @param {Survey} survey
 * @param {Spot} spot
 * @returns {Found | undefined}
 */
function controlAt(survey, spot) {
  const { element } = spot;
  /** @param {Element} field */
  const isPlain = (field) => {
    const its = survey.spots.get(field);
    return its !== undefined && !its.faded && isShown(its);
  };
  // A styled checkbox or file button is a label whose field is hidden.
  if (element instanceof HTMLLabelElement && element.control?.matches('[type="checkbox"], [type="radio"], [type="file"]')) {
    const field = element.control;
    return isPlain(field) || !isShown(spot) ? undefined : { spot, element: field, handle: element, role: declaredRole(field) ?? "", guessed: false };
  }
  const declared = declaredRole(element);
  const role = declared ?? guessedRole(survey, spot);
  if (!role) return undefined;
  // An inline element has no size of its own when all that it holds floats.
  const showsWithin = () => role !== "frame" && (textOf(survey, spot) !== "" || Array.from(element.children).some(isPlain));
  if (!isShown(spot) && !showsWithin()) return undefined;
  if (spot.faded && element instanceof HTMLInputElement && Array.from(element.labels ?? []).some(isPlain)) return undefined;
  return { spot, element, handle: element, role, guessed: !declared };
}

/**
 * Of a control and the one around it, the one that need not be listed.
 * @param {Survey} survey
 * @param {Found} outer
 * @param {Found} inner
 * @returns {Found | undefined}
 */
function needless(survey, outer, inner) {
  const isSame = textOf(survey, outer.spot) === textOf(survey, inner.spot);
  if (outer.role === "draggable") return isSame && inner.guessed ? inner : undefined;
  if (outer.guessed) {
    if (isSame && inner.guessed) return outer.role === "option" ? inner : outer;
    // A card that opens when it is clicked has a pointer. A box that listens for its children has none.
    return isSame || (outer.spot.style.cursor !== "pointer" && !outer.element.hasAttribute("onclick")) ? outer : undefined;
  }
  if (inner.guessed) return isSame || !listensFor(inner.element, "click") || matches(outer.element, "button, label") || outer.role === "textbox" ? inner : undefined;
  if (inner.role === "textbox" || inner.role === "select") return outer.role === "combobox" ? outer : undefined;
  if (inner.role === outer.role && matches(inner.element, "input")) return outer;
  if (!isSame) return undefined;
  if (matches(inner.element, "button:not([role])")) return outer;
  outer.handle = inner.handle;
  return inner;
}

/**
 * Leaves out a box that looks clickable but has no text beyond that of the controls in it.
 * @param {Survey} survey
 * @param {Found[]} controls
 */
function withoutMereLists(survey, controls) {
  const letters = (/** @type {Found} */ { spot }) => textOf(survey, spot).replace(/[\s|]/g, "").length;
  return controls.filter((box, at) => {
    if (box.role !== "clickable" || letters(box) === 0) return true;
    let inside = 0;
    for (let inner = controls[++at]; inner && holds(box.spot, inner.spot); inner = controls[++at]) inside += letters(inner);
    return inside < letters(box);
  });
}

/** @type {WeakMap<CSSStyleSheet, string[]>} */
const hoverRules = new WeakMap();

/**
 * The selectors with which a style sheet shows one element while the pointer is over another.
 * @param {CSSRuleList} rules
 * @returns {string[]}
 */
function hoverSelectors(rules) {
  return Array.from(rules).flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return rule instanceof CSSGroupingRule ? hoverSelectors(rule.cssRules) : [];
    if (!rule.selectorText.includes(":hover") || !/display|visibility|opacity|max-height|left/.test(rule.style.cssText)) return [];
    return rule.selectorText.split(/,(?![^(]*\))/).filter((selector) => /^[^(]*:hover[\s>+~]+\S/.test(selector));
  });
}

/**
 * The elements that show hidden ones while the pointer is over them.
 * @param {Survey} survey
 * @returns {Spot[]}
 */
function hoverTriggers(survey) {
  /** @param {Element} element */
  const isHidden = (element) => {
    const spot = survey.spots.get(element);
    return (!spot || !isShown(spot)) && /\S/.test(element.textContent ?? "");
  };
  /** @type {Set<Element | null>} */
  const triggers = new Set();
  for (const root of roots()) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      try {
        if (!hoverRules.has(sheet)) hoverRules.set(sheet, hoverSelectors(sheet.cssRules));
        for (const selector of hoverRules.get(sheet) ?? []) {
          const trigger = selector.slice(0, selector.indexOf(":hover"));
          for (const shown of Array.from(root.querySelectorAll(selector.replaceAll(":hover", ""))).filter(isHidden)) {
            triggers.add(/:hover\s*[+~]/.test(selector) ? shown.previousElementSibling : (shown.parentElement?.closest(trigger) ?? null));
          }
        }
      } catch {
        // Another origin's style sheet cannot be read.
      }
    }
  }
  /** @param {Element | null} box */
  const isHiddenMenu = (box) => box !== null && isHidden(box) && (matches(box, "a, button") || box.querySelector("a, button, li") !== null);
  const opensByScript = (/** @type {Element} */ element) => listensFor(element, "hover") && [...element.children, element.nextElementSibling].some(isHiddenMenu);
  return Array.from(survey.spots.values()).filter(
    (spot) => (triggers.has(spot.element) || opensByScript(spot.element)) && isShown(spot) && textOf(survey, spot).length <= LONGEST_CLICKABLE,
  );
}

/**
 * The controls and frames of a page, in its order.
 * @param {Survey} survey
 * @returns {Found[]}
 */
export function findControls(survey) {
  /** @type {Map<Element, Found>} */
  const found = new Map();
  /** @type {Found[]} */
  let open = [];
  for (const spot of survey.spots.values()) {
    const control = controlAt(survey, spot);
    if (!control || found.has(control.element)) continue;
    found.set(control.element, control);
    if (BOX_ROLES.includes(control.role)) continue;
    open = open.filter((outer) => found.has(outer.element) && holds(outer.spot, spot));
    const outer = open.at(-1);
    const dropped = outer && needless(survey, outer, control);
    if (dropped) found.delete(dropped.element);
    open.push(control);
  }
  const controls = withoutMereLists(survey, Array.from(found.values()));
  for (const spot of hoverTriggers(survey)) {
    const first = controls.find((control) => holds(spot, control.spot) || (!BOX_ROLES.includes(control.role) && holds(control.spot, spot)));
    if (first) first.hovers = true;
    else controls.push({ spot, element: spot.element, handle: spot.element, role: "clickable", guessed: true, hovers: true });
  }
  return controls.sort((a, b) => a.spot.index - b.spot.index);
}
