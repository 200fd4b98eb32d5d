// Waits for a page to come to rest.
import { hasText } from "./tree.js";

/** Scripts that have changed nothing for this long are taken to be done. */
const QUIET_MS = 40;
const POLL_MS = 10;
/** A refresh this soon is a redirect. */
const REDIRECT_SECONDS = 3;

let lastChange = -Infinity;
new MutationObserver(() => {
  if (document.readyState !== "loading") lastChange = performance.now();
}).observe(document, { childList: true, characterData: true, subtree: true });

const hasScripts = () => document.querySelector('script:not([type*="json"]), body[onload]') !== null;

function isAboutToRedirect() {
  const content = document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute("content") ?? "";
  return /[;,]\s*\S/.test(content) && parseFloat(content) <= REDIRECT_SECONDS;
}

function isBusy() {
  if (document.readyState !== "complete" || isAboutToRedirect()) return true;
  if (!hasScripts()) return false;
  if (performance.now() - lastChange < QUIET_MS) return true;
  // Most live pages always have a timer running, so timers count only while the text is missing.
  return !hasText() && !window.dispatchEvent(new Event("localbrowse-idle", { cancelable: true }));
}

/** @returns {Promise<void>} */
function nextCheck() {
  return new Promise((resolve) => {
    setTimeout(resolve, POLL_MS);
  });
}

/**
 * Resolves when the page has loaded and stopped changing, or when time is up and there is something to read.
 * @param {number} limit milliseconds
 * @param {number} limitWithText milliseconds, for a page that is parsed and has its text
 * @returns {Promise<boolean>} whether the page has its text
 */
export async function rest(limit, limitWithText) {
  const start = performance.now();
  // An answer that has just arrived may not have reached the page's scripts yet.
  if (hasScripts()) await nextCheck();
  while (isBusy()) {
    const waited = performance.now() - start;
    const isParsed = document.readyState !== "loading";
    if (waited > limit && (isParsed || hasText())) break;
    if (waited > limitWithText && isParsed && hasText()) break;
    await nextCheck();
  }
  return hasText();
}
