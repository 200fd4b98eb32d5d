// Runs in the page's own world, where DevTools lends `getEventListeners`. What it tells known.js are only hints.

/** @typedef {{_data?: (target: EventTarget, key: string) => Record<string, {selector?: string}[]> | undefined}} JQuery */

/** @param {(target: EventTarget) => Record<string, unknown[]>} listenersOf */
export function tellListeners(listenersOf) {
  /** @type {Record<string, string | undefined>} */
  const KINDS = {
    click: "click", dblclick: "click", mousedown: "press", mouseup: "press", pointerdown: "press", pointerup: "press",
    mouseenter: "hover", mouseover: "hover", pointerenter: "hover", drop: "drop", dragover: "drop", focus: "focus",
  };
  /** @type {JQuery | undefined} */
  const jQuery = Reflect.get(window, "jQuery");

  /** @param {Document | Element} target */
  function tellOf(target) {
    for (const type of Object.keys(listenersOf(target))) {
      const detail = KINDS[type];
      if (!detail) continue;
      // jQuery listens on an ancestor for the elements that a selector names.
      for (const { selector } of jQuery?._data?.(target, "events")?.[type] ?? [{}]) {
        try {
          for (const meant of selector ? target.querySelectorAll(selector) : [target]) {
            meant.dispatchEvent(new CustomEvent("localbrowse-listens", { detail, composed: true }));
          }
        } catch {
          // The selector is in jQuery's own dialect.
        }
      }
    }
  }

  /** @param {Document | ShadowRoot} root */
  function tellWithin(root) {
    for (const element of root.querySelectorAll("*")) {
      tellOf(element);
      if (element.shadowRoot) tellWithin(element.shadowRoot);
    }
  }
  tellOf(document);
  tellWithin(document);
}
