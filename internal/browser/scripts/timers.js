// Runs in the page's own world, before its scripts, and tells calm.js whether an action's timers are still to fire.

export function watchTimers() {
  /** Longer than the pause after which a field asks for suggestions. */
  const LONGEST_MS = 1000;
  /** A longer chain of timers that start each other is a loop. */
  const LONGEST_CHAIN = 3;
  const CHAIN_MS = 1500;

  /** @typedef {{action: number, length: number, delay: number}} Chain */
  /** @type {Set<number | undefined>} */
  const pending = new Set();
  /** @type {Chain | undefined} */
  let firing;
  let action = 0;
  const start = window.setTimeout.bind(window);
  const stop = window.clearTimeout.bind(window);

  /** Code that awaits a timer goes on in the microtasks after it, and belongs to the same chain. */
  async function endFiring() {
    for (let turn = 0; turn < 8; turn++) await undefined;
    firing = undefined;
  }

  Object.assign(window, {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setTimeout(handler, delay = 0, ...rest) {
      if (typeof handler !== "function") return start(handler, delay, ...rest);
      const chain = { action: firing?.action ?? action, length: (firing?.length ?? 0) + 1, delay: (firing?.delay ?? 0) + Number(delay) };
      const id = start(() => {
        pending.delete(id);
        firing = chain;
        void endFiring();
        handler.apply(window, rest);
      }, delay);
      if (chain.action === action && chain.length <= LONGEST_CHAIN && delay <= LONGEST_MS && chain.delay <= CHAIN_MS) pending.add(id);
      return id;
    },
    /** @param {number} [id] */
    clearTimeout(id) {
      pending.delete(id);
      stop(id);
    },
  });

  window.addEventListener("localbrowse-begin", () => {
    action++;
    pending.clear();
  });
  window.addEventListener("localbrowse-timers", (event) => {
    if (pending.size > 0) event.preventDefault();
  });
}
