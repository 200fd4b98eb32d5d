// Lists a frame's controls and lines.
import { watchChanges } from "./calm.js";
import { handles, numberOf, numbering, secretFields } from "./known.js";
import { findLayers } from "./layers.js";
import { HEADINGS, clipped, groupOf, hintsOf, nameOf, referredText, rowOf } from "./names.js";
import { findBanners } from "./reader.js";
import { canScroll, classesOf, findControls } from "./roles.js";
import { isBotCheck, responseStatus } from "./snapshot.js";
import { around, linesOf, surveyPage, textOf } from "./survey.js";
import { matches, roots, selectAll } from "./tree.js";

/** @typedef {import("./survey.js").Spot} Spot */
/** @typedef {import("./survey.js").Survey} Survey */
/** @typedef {import("./roles.js").Found} Found */
/** @typedef {Record<string, string | number | boolean | string[] | undefined>} Fields some of those of Control in view.go */

const MOST_CONTROLS = 10000;
const LONGEST_VALUE = 4000;
const MENUS = 'nav, [role="navigation"], [role="banner"], [role="contentinfo"], :is(header, footer):not(:is(article, section, main, form, dialog, [role$="dialog"]) *)';
const SEARCH_FIELDS = '[type="search"], [role="searchbox"]';
const TEXT_FIELDS = 'textarea, input:not([type]), input:is([type="text"], [type="search"], [type="email"], [type="password"], [type="tel"])';

/** @param {HTMLSelectElement} select */
export const enabledOptions = (select) => Array.from(select.options).filter((option) => !option.closest("option[disabled], optgroup[disabled]") && !option.hidden);

/** @param {HTMLOptionElement} option */
export const optionLabel = (option) => clipped(option.label || option.text);

/**
 * @param {Survey} survey
 * @param {Found} control
 * @returns {Fields}
 */
function contentOf(survey, { element, spot, role }) {
  if (element instanceof HTMLSelectElement) {
    const chosen = Array.from(element.selectedOptions);
    const filled = chosen.some((option) => option.value !== "");
    return { value: chosen.map(optionLabel).join(", "), filled, options: enabledOptions(element).map(optionLabel), multiple: element.multiple };
  }
  if (element instanceof HTMLInputElement && role === "file") {
    const names = Array.from(element.files ?? [], (file) => file.name);
    return { value: names.join(", "), filled: names.length > 0, multiple: element.multiple };
  }
  if (role !== "textbox" && role !== "combobox") return {};
  if (matches(element, 'input[type="password"]')) secretFields.add(element);
  const value = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element.value : textOf(survey, spot);
  return { value: secretFields.has(element) ? "" : value.slice(0, LONGEST_VALUE).toWellFormed(), filled: value !== "" };
}

/** @param {Element} element */
function problemOf(element) {
  if (matches(element, '[aria-invalid="true"]')) return clipped(referredText(element, "aria-errormessage") || referredText(element, "aria-describedby") || "invalid");
  if (!matches(element, ":user-invalid")) return "";
  // The browser's message can quote the value.
  return secretFields.has(element) ? "invalid" : clipped(/** @type {HTMLInputElement} */ (element).validationMessage);
}

/**
 * @param {Found} control
 * @returns {Fields}
 */
function stateOf({ element, role, guessed }) {
  /** @param {string} selector */
  const is = (selector) => matches(element, selector);
  const looksChosen = (guessed || role === "tab") && /(^|[\s_-])(active|selected|checked)(\s|$)/.test(classesOf(element));
  const suggests = '[list], [role="combobox"], [aria-autocomplete]:not([aria-autocomplete="none"]), [class*="autocomplete" i], [class*="typeahead" i]';
  return {
    checked: is(':checked, [aria-checked="true"], [aria-selected="true"], [aria-pressed="true"]') || looksChosen,
    required: is(':required, [aria-required="true"]'),
    disabled: is(':disabled, [aria-disabled="true"]'),
    readOnly: is('[readonly], [aria-readonly="true"]'),
    folded: role !== "textbox" && is('[aria-expanded="false"], details:not([open]) > summary, [role="combobox"]:not([aria-expanded], select)'),
    suggests: role === "textbox" && is(suggests),
    problem: problemOf(element),
  };
}

/**
 * A longer form may have a search field for one of its values.
 * @param {HTMLFormElement} form
 */
function isSearchForm(form) {
  const fields = Array.from(form.querySelectorAll(TEXT_FIELDS));
  return fields.length > 0 && fields.every((field) => matches(field, SEARCH_FIELDS));
}

/**
 * @param {Found} control
 * @returns {Fields}
 */
function formOf({ element, spot }) {
  const form = "form" in element && element.form instanceof HTMLFormElement ? element.form : element.closest("form");
  const inSearch = around(spot, (box) => matches(box.element, 'search, [role="search"]')) !== undefined;
  if (!form) return { searches: inSearch || matches(element, SEARCH_FIELDS) };
  const submits = (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) && ["submit", "image"].includes(element.type);
  return { form: numberOf(form), submits, searches: inSearch || isSearchForm(form) };
}

/**
 * For each control, the nearest ones of the same role and name.
 * @param {Found[]} controls
 * @param {string[]} names
 * @returns {Spot[][]}
 */
function nearestTwins(controls, names) {
  /** @type {Spot[][]} */
  const twins = controls.map(() => []);
  /** @type {Map<string, {at: number, spot: Spot}>} */
  const latest = new Map();
  controls.forEach(({ role, spot, element }, at) => {
    const key = `${role} ${names[at] || classesOf(element)}`;
    const earlier = latest.get(key);
    if (earlier) {
      twins[at]?.push(earlier.spot);
      twins[earlier.at]?.push(spot);
    }
    latest.set(key, { at, spot });
  });
  return twins;
}

/**
 * @param {Survey} survey
 * @param {Found[]} found
 * @returns {Fields[]}
 */
function describe(survey, found) {
  const layers = findLayers(survey);
  const names = found.map((control, at) => nameOf(survey, control, found[at - 1], found[at + 1]));
  const twins = nearestTwins(found, names);
  const headings = Array.from(survey.spots.values()).filter(({ element }) => matches(element, HEADINGS));
  let passed = 0;
  return found.map((control, at) => {
    const { element, handle, spot, role } = control;
    while ((headings[passed]?.last ?? Infinity) < spot.index) passed++;
    const link = [element, handle].find((part) => part instanceof HTMLAnchorElement);
    const fields = {
      id: numberOf(element),
      role,
      tag: element.localName,
      type: element instanceof HTMLInputElement && element.type,
      name: names[at],
      hints: hintsOf(control, !/\p{L}/u.test(textOf(survey, spot))),
      placeholder: clipped(element.getAttribute("placeholder") ?? ""),
      row: rowOf(survey, spot, twins[at] ?? []),
      group: groupOf(survey, spot, headings[passed - 1]),
      href: link?.href,
      hovers: control.hovers,
      modal: layers.isModal(spot),
      covered: layers.isCovered(spot),
      navigation: around(spot, (box) => matches(box.element, MENUS)) !== undefined,
      ...contentOf(survey, control),
      ...stateOf(control),
      ...formOf(control),
    };
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  });
}

/** What the password fields hold, seen or not, so that the session can hide it in requests. */
export function passwords() {
  const fields = selectAll(roots(), "input").filter((field) => secretFields.has(field) || matches(field, '[type="password"]'));
  return fields.map((field) => /** @type {HTMLInputElement} */ (field).value.slice(0, LONGEST_VALUE));
}

/**
 * Frames are among the controls, with the role "frame", and among the lines.
 * @param {number} nextNumber the first that no element of the session has
 */
export function look(nextNumber) {
  numbering.next = nextNumber;
  findBanners();
  const survey = surveyPage();
  const found = findControls(survey).slice(0, MOST_CONTROLS);
  handles.clear();
  for (const { element, handle } of found) handles.set(element, handle);
  const controls = describe(survey, found);
  const frames = new Map(found.filter(({ role }) => role === "frame").map(({ spot, element }) => [spot.index, numberOf(element)]));
  watchChanges();
  return {
    url: location.href,
    title: clipped(document.title),
    status: responseStatus(),
    origin,
    controls,
    lines: linesOf(survey).map((line) => (typeof line === "number" ? { frame: frames.get(line) } : { text: line })),
    passwords: passwords(),
    botCheck: isBotCheck(),
    canScroll: document.scrollingElement !== null && canScroll(document.scrollingElement),
    nextNumber: numbering.next,
  };
}
