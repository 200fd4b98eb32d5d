// Ways through a page that cross shadow roots.

/**
 * A form's own `matches` is its field of that name, if it has one.
 * @type {(element: Element, selector: string) => boolean}
 */
export const matches = (element, selector) => Element.prototype.matches.call(element, selector);

/** @param {string} text */
export const tidy = (text) => text.replace(/\s+/g, " ").trim();

/**
 * The nodes that are drawn inside an element.
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function drawnChildren(element) {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  return element.childNodes;
}

/**
 * The element that another is drawn inside.
 * @param {Element} element
 * @returns {Element | null}
 */
export function drawnParent(element) {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}

/**
 * The text inside a node, without scripts and styles.
 * @param {Node} node
 * @returns {string}
 */
export function drawnText(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || matches(node, "script, style, noscript")) return "";
  return Array.from(drawnChildren(node), drawnText).join(" ");
}

/**
 * A root and all the open shadow roots below it.
 * @param {Document | ShadowRoot} root
 * @returns {(Document | ShadowRoot)[]}
 */
export function roots(root = document) {
  const found = [root];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const shadow = /** @type {Element} */ (walker.currentNode).shadowRoot;
    if (shadow) found.push(...roots(shadow));
  }
  return found;
}

/**
 * @param {(Document | ShadowRoot)[]} within
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export function selectAll(within, selector) {
  return within.flatMap((root) => Array.from(root.querySelectorAll(selector))).filter((found) => found instanceof HTMLElement);
}

/**
 * Whether the page has an article's worth of text outside its menus.
 * @returns {boolean}
 */
export function hasText() {
  const ENOUGH = 1000;
  let length = 0;
  /** @type {(node: Node) => boolean} */
  const reachesEnough = (node) => {
    if (node instanceof Text) length += node.data.trim().length;
    else if (node instanceof Element && !matches(node, "script, style, noscript, nav, header, footer, aside, a, [hidden]")) {
      for (const child of drawnChildren(node)) if (reachesEnough(child)) break;
    }
    return length >= ENOUGH;
  };
  return document.body !== null && reachesEnough(document.body);
}
