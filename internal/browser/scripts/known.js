// What is remembered of a document's elements between calls.

/** @type {WeakMap<Element, number>} */
const numbers = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const numbered = new Map();

/** The session says where numbers go on, so that no two frames give the same. */
export const numbering = { next: 1 };

/**
 * The controls of the last listing, each with what is clicked in its place.
 * @type {Map<Element, Element>}
 */
export const handles = new Map();

/**
 * Fields that were password fields, or that got a secret.
 * @type {WeakSet<Element>}
 */
export const secretFields = new WeakSet();

/**
 * The kinds of event that the page's scripts listen for, as listeners.js last told them.
 * @type {Map<EventTarget, Set<string>>}
 */
export const listening = new Map();

/** @type {(element: Element, kind: string) => boolean} */
export const listensFor = (element, kind) => listening.get(element)?.has(kind) ?? false;

/** Starts to hear what listeners.js tells. `document.open` removes listeners, so this is done before each telling. */
export function hearListeners() {
  listening.clear();
  window.addEventListener("localbrowse-listens", noteListener, true);
}

/** @param {Event} event */
function noteListener(event) {
  const [target] = event.composedPath();
  event.stopImmediatePropagation();
  if (target && event instanceof CustomEvent) listening.set(target, (listening.get(target) ?? new Set()).add(String(event.detail)));
}

/** @param {Element} element */
export function numberOf(element) {
  let number = numbers.get(element);
  if (number === undefined) {
    number = numbering.next++;
    numbers.set(element, number);
    numbered.set(number, new WeakRef(element));
  }
  return number;
}

/**
 * @param {number} number
 * @returns {Element | undefined} nothing once the element has left the page
 */
export function elementOf(number) {
  const element = numbered.get(number)?.deref();
  return element?.isConnected ? element : undefined;
}

/** The element that has the focus, inside any shadow roots. */
export function focusedElement() {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused;
}
