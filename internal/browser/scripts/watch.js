// Runs in the page's own world, before its scripts.
(() => {
  /** A timer this short may be about to show the page's text. */
  const SHORT_TIMER_MS = 3000;

  /** @type {Set<number | undefined>} */
  const pending = new Set();
  const start = window.setTimeout.bind(window);
  const stop = window.clearTimeout.bind(window);

  Object.assign(window, {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setTimeout(handler, delay = 0, ...rest) {
      const id = start(handler, delay, ...rest);
      if (delay <= SHORT_TIMER_MS) {
        pending.add(id);
        start(() => pending.delete(id), delay);
      }
      return id;
    },
    /** @param {number} [id] */
    clearTimeout(id) {
      pending.delete(id);
      stop(id);
    },
    print() {},
  });

  // rest.js asks from another world, which only events reach.
  window.addEventListener("localbrowse-idle", (event) => {
    if (pending.size > 0) event.preventDefault();
  });

  // These send UDP, which no proxy sees. Chromium's flags forbid it too.
  for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) {
    Reflect.deleteProperty(window, name);
  }
})();
