// Waits for what an action set off in a page, and not for what the page does all the time.
import { nextFrame } from "./reader.js";
import { roots } from "./tree.js";

/** Scripts that have changed nothing for this long are taken to be done. */
const STILL_MS = 50;
const CHECK_MS = 10;
/** A node that has kept changing for longer, with no longer pause than PAUSE_MS, is a clock or a ticker. */
const RESTLESS_MS = 700;
const PAUSE_MS = 1200;

/** @type {WeakMap<Node, {since: number, latest: number, byItself: boolean}>} */
const streaks = new WeakMap();
let changedAt = performance.now();
let actedAt = 0;
let isActing = true;

const changes = new MutationObserver((records) => {
  const now = performance.now();
  for (const { target } of records) {
    let streak = streaks.get(target);
    if (!streak || now - streak.latest > PAUSE_MS || (!streak.byItself && streak.latest < actedAt)) streak = { since: now, latest: now, byItself: false };
    streak.latest = now;
    streak.byItself ||= !isActing && now - streak.since > RESTLESS_MS;
    streaks.set(target, streak);
    if (now - streak.since <= RESTLESS_MS && target !== document.head) changedAt = now;
  }
});

export function watchChanges() {
  for (const root of roots()) changes.observe(root, { childList: true, characterData: true, attributes: true, subtree: true });
}
watchChanges();

/** Says that an action begins. */
export function begin() {
  actedAt = performance.now();
  isActing = true;
  window.dispatchEvent(new Event("localbrowse-begin"));
}

function isAnimating() {
  return document.getAnimations().some(({ playState, effect }) => playState === "running" && Number(effect?.getComputedTiming().endTime) <= RESTLESS_MS);
}

function isUnsettled() {
  if (document.readyState !== "complete" || performance.now() - changedAt < STILL_MS || isAnimating()) return true;
  if (document.querySelector('[aria-busy="true"], meta[http-equiv="refresh" i]:is([content^="0;"], [content^="1;"])')) return true;
  return !window.dispatchEvent(new Event("localbrowse-timers", { cancelable: true }));
}

/**
 * @param {() => boolean} lasts
 * @param {number} limit milliseconds
 */
async function waitWhile(lasts, limit) {
  const end = performance.now() + limit;
  while (lasts() && performance.now() < end) await new Promise((resolve) => setTimeout(resolve, CHECK_MS));
}

/** @param {number} limit milliseconds */
export async function calm(limit) {
  isActing = true;
  changedAt = Math.max(changedAt, performance.now() - STILL_MS / 2);
  await nextFrame();
  await waitWhile(isUnsettled, limit);
  isActing = false;
}

/** @param {number} limit milliseconds */
export async function awaitChange(limit) {
  const before = changedAt;
  await waitWhile(() => changedAt === before, limit);
}
