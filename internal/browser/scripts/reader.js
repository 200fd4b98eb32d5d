// Does what a reader does to get at a page's text: refuses cookies, scrolls, and opens tabs and folded sections.
import { drawnParent, drawnText, matches, roots, selectAll, tidy } from "./tree.js";

const ABOUT_COOKIES = /cookie|consent|tracking|einwilligung|consentement|consentimiento|consenso/i;
const REFUSAL = new RegExp(
  [
    "\\b(reject|decline|refuse|deny|disagree|no,? thanks|do not (accept|agree|consent)|without (accepting|agreeing))\\b",
    "\\bonly\\b.*\\b(necessary|essential|required)\\b|\\b(necessary|essential|required)\\b.*\\bonly\\b",
    "ablehnen|nur (notwendige|erforderliche|essenzielle)|refuser|sans accepter|rechazar|rifiuta|weiger|rejeitar|recusar",
  ].join("|"),
  "i",
);
const ACCEPTANCE = /\b(accept|agree|allow|ok|got it|akzeptieren|zustimmen|accepter|aceptar|accett[ao]|aceitar|accepteren)\b/i;
const CONTROLS = 'button, [role="button"], input[type="button"], input[type="submit"], a:not([href]), a[href="#"], a[href^="javascript:"]';
const LONGEST_LABEL = 60;
const LONGEST_BANNER = 4000;
const MOST_SCROLLS = 20;

/**
 * Cookie banners, which are not the page's text whether or not they could be refused.
 * @type {Set<Element>}
 */
export const banners = new Set();

/**
 * The floating box about cookies that holds a control.
 * @param {Element} control
 * @returns {Element | undefined}
 */
function bannerAround(control) {
  for (let box = drawnParent(control); box && box !== document.body; box = drawnParent(box)) {
    const floats = ["fixed", "sticky"].includes(getComputedStyle(box).position) || matches(box, 'dialog, [role$="dialog"]');
    if (!floats && !/(cookie|consent).?(banner|bar|notice)/i.test(`${box.id} ${box.getAttribute("class")}`)) continue;
    const text = drawnText(box).replace(/\s+/g, " ");
    if (text.length > LONGEST_BANNER || box.querySelector("main, article")) return undefined;
    if (ABOUT_COOKIES.test(text)) return box;
  }
  return undefined;
}

/**
 * Notes the cookie banners.
 * @returns {HTMLElement[]} the controls that refuse them
 */
export function findBanners() {
  /** @type {Map<Element, HTMLElement>} */
  const refusals = new Map();
  for (const control of selectAll(roots(), CONTROLS)) {
    const label = tidy(control instanceof HTMLInputElement ? control.value : drawnText(control));
    const refuses = REFUSAL.test(label);
    if (label.length > LONGEST_LABEL || !(refuses || ACCEPTANCE.test(label)) || !control.checkVisibility()) continue;
    const banner = bannerAround(control);
    if (!banner) continue;
    banners.add(banner);
    if (refuses && !refusals.has(banner)) refusals.set(banner, control);
  }
  return Array.from(refusals.values());
}

/** @returns {boolean} whether anything was clicked */
function refuseCookies() {
  const refusals = findBanners();
  for (const control of refusals) control.click();
  return refusals.length > 0;
}

/** @returns {Promise<void>} */
export function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/** Scrolls to the sections that fade in when they come into view. */
async function scrollToFadedSections() {
  if (document.scripts.length === 0) return;
  let scrolls = 0;
  for (const box of document.querySelectorAll("div[class], div[style], div[data-aos], section")) {
    const style = getComputedStyle(box);
    if (style.opacity !== "0" || ["absolute", "fixed"].includes(style.position)) continue;
    if (box.getBoundingClientRect().top < innerHeight) continue;
    box.scrollIntoView({ behavior: "instant", block: "center" });
    await nextFrame();
    await nextFrame();
    if (++scrolls === MOST_SCROLLS) break;
  }
}

/** @returns {Promise<boolean>} whether the page may now change */
export async function actAsReader() {
  if (refuseCookies()) {
    await nextFrame();
    return true;
  }
  await scrollToFadedSections();
  return false;
}

/**
 * The section that a button opens: the one that it names, or else what follows its heading.
 * @param {Element} button
 */
export function foldedPanel(button) {
  const root = /** @type {Document | ShadowRoot} */ (button.getRootNode());
  const named = button.getAttribute("aria-controls");
  const following = button.closest("h2, h3, h4, h5, h6, dt")?.nextElementSibling;
  return named ? root.getElementById(named) : following && !matches(following, "h2, h3, h4, h5, h6, dt") ? following : null;
}

/**
 * The parts of the page that a click would show.
 * @param {(Document | ShadowRoot)[]} within
 * @returns {Element[]}
 */
function panels(within) {
  const controlled = selectAll(within, '[aria-controls]:is([role="tab"], [aria-expanded]):not([aria-haspopup])')
    .filter((control) => control.checkVisibility() && !control.closest("nav, header"))
    .flatMap((control) => {
      const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
      return (control.getAttribute("aria-controls") ?? "").split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
    });
  const underHeadings = selectAll(within, '[aria-expanded="false"]:not([aria-controls], [aria-haspopup])')
    .filter((control) => control.checkVisibility() && !control.closest("nav, header"))
    .flatMap((control) => foldedPanel(control) ?? []);
  // Tabs without roles are known by their class, and by the one among them that is showing.
  const tabClass = /(^|[\s_-])tab(s|bed)?[_-]*(pane|panel|content|block|body)/i;
  const byClass = selectAll(within, '[class*="tab" i]').filter((box) => tabClass.test(box.className));
  const withOneShowing = new Set(byClass.filter((box) => box.checkVisibility()).map((box) => box.parentNode));
  return [
    ...selectAll(within, '[role="tabpanel"], [hidden="until-found"]'),
    ...controlled,
    ...underHeadings,
    ...byClass.filter((box) => withOneShowing.has(box.parentNode)),
  ];
}

/** Shows every tab and folded section, so that their text is judged like any other. */
export function unfold() {
  const within = roots();
  const folded = panels(within).filter(
    (panel) => !panel.checkVisibility({ visibilityProperty: true, opacityProperty: true }) || panel.clientHeight === 0 || panel.hasAttribute("hidden"),
  );
  for (const details of selectAll(within, "details")) {
    details.removeAttribute("name");
    details.setAttribute("open", "");
  }
  for (const panel of folded) {
    for (const name of ["hidden", "aria-hidden", "inert"]) panel.removeAttribute(name);
    const shown = "display: revert; visibility: inherit; opacity: 1; height: auto; max-height: none; transition: none;";
    if (panel instanceof HTMLElement) panel.style.cssText += shown.replaceAll(";", " !important;");
  }
  for (const animation of within.flatMap((root) => root.getAnimations())) {
    if (animation.playbackRate !== 0 && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
}
