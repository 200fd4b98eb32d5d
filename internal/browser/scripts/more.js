// Gets at text that a page loads only after a click: "show more", a folded section, the next page of a list.
import { foldedPanel } from "./reader.js";
import { drawnText, matches, roots, selectAll, tidy } from "./tree.js";

const MORE = new RegExp(
  [
    "^(show|load|view|see|read) (\\d+ )?(more|all|the rest|older)\\b",
    "^(\\d+ )?more (results|items|rows|entries)$",
    "(mehr|weitere|alle)\\b.* (anzeigen|laden)$|^weiterlesen$",
    "^(voir|afficher|charger|lire) (plus|tout|la suite)|^(ver|mostrar|cargar|carregar|leer|ler) (más|mais|tod[oa]s?)|^(mostra|carica) (altr|di più|tutt)|^(toon|laad) meer",
  ].join("|"),
  "i",
);
const NEXT = /^\P{L}*(next|next page|weiter|nächste( seite)?|siguiente|suivante?|successiva|seguinte|próxima|volgende)\P{L}*$/iu;
/** Links with an address are followed as pages of their own. */
const BUTTONS = 'button, [role="button"]:not(a[href]), a:not([href]), a[href="#"], a[href^="javascript:"]';
const ASIDES = 'form, header, footer, aside, dialog, [role$="dialog"], [role="menu"], [role="navigation"]:not([aria-label*="pag" i]), nav:not([aria-label*="pag" i], [class*="pag" i])';
const LONGEST_BUTTON = 40;
/** How long a click may take to show something. */
const ANSWER_MS = 1000;

/** @type {Set<Element>} */
const spent = new Set();
/**
 * What puts back the text that later clicks took away.
 * @type {(() => void)[]}
 */
const restorers = [];
/**
 * The last click, the page's text before it, and what to do once it has been answered.
 * @type {{button: HTMLElement, text: string, keep: () => void} | undefined}
 */
let lastClick;
const firstAddress = location.href;

const shownText = () => document.body?.innerText ?? "";

/** @param {Element} button */
const labelOf = (button) => tidy(button.getAttribute("aria-label") ?? drawnText(button));

/**
 * The nearest table body or list that comes before a pager.
 * @param {Element} button
 */
function listBefore(button) {
  for (let box = button.parentElement; box; box = box.parentElement) {
    const lists = Array.from(box.querySelectorAll("tbody, ul, ol")).filter(
      (list) => list.compareDocumentPosition(button) === Node.DOCUMENT_POSITION_FOLLOWING && !list.closest(ASIDES) && !list.parentElement?.closest("li, td"),
    );
    if (lists.length > 0) return lists.at(-1);
  }
  return undefined;
}

/** @param {Element} button */
const opensEmptySection = (button) =>
  matches(button, '[aria-expanded="false"]:not([aria-haspopup]):is([aria-controls], :is(h2, h3, h4, h5, h6, dt) *)') && !foldedPanel(button)?.textContent?.trim();

function nextButton() {
  const usable = selectAll(roots(), BUTTONS).filter((button) => {
    const label = labelOf(button);
    const opens = opensEmptySection(button) || (label.length <= LONGEST_BUTTON && (MORE.test(label) || (NEXT.test(label) && listBefore(button))));
    return opens && !spent.has(button) && !button.closest(ASIDES) && !matches(button, ':disabled, [aria-disabled="true"]') && button.checkVisibility();
  });
  return usable.find((button) => !NEXT.test(labelOf(button))) ?? usable[0];
}

export const hasMore = () => nextButton() !== undefined;

/**
 * The rows of the pages before the one that a list shows now.
 * @type {Node[]}
 */
const earlierRows = [];

/**
 * @param {HTMLElement} button
 * @returns {() => void} what keeps the rows that the next page replaces
 */
function rowKeeper(button) {
  const list = listBefore(button);
  const rows = Array.from(list?.children ?? [], (row) => row.cloneNode(true));
  // The page may build its list and its pager anew.
  /** @type {Element[]} */
  const holders = [];
  for (let box = list?.parentElement; box; box = box.parentElement) holders.push(box);
  const current = () => (list?.isConnected ? list : holders.find((box) => box.isConnected)?.querySelector(list?.localName ?? "tbody"));
  return () => {
    /** @type {Set<string | null>} */
    const shown = new Set(Array.from(current()?.children ?? [], (row) => row.textContent));
    earlierRows.push(...rows.filter((row) => !shown.has(row.textContent)));
    restorers.push(() => {
      const header = current()?.querySelector(":scope > tr:first-child:not(:has(td))");
      if (header) header.after(...earlierRows.splice(0));
      else current()?.prepend(...earlierRows.splice(0));
    });
  };
}

/**
 * @param {HTMLElement} button
 * @returns {() => void} what keeps a section that closes when the next one opens
 */
function sectionKeeper(button) {
  return () => {
    const copy = foldedPanel(button)?.cloneNode(true);
    restorers.push(() => {
      if (copy && !foldedPanel(button)?.textContent?.includes(copy.textContent ?? "")) (button.closest("h2, h3, h4, h5, h6, dt") ?? button).after(copy);
    });
  };
}

function endLastClick() {
  if (lastClick?.text === shownText()) spent.add(lastClick.button);
  else lastClick?.keep();
  lastClick = undefined;
}

/** @returns {Promise<boolean>} whether anything was clicked */
export async function clickMore() {
  endLastClick();
  const button = nextButton();
  if (!button) return false;
  const turnsPage = NEXT.test(labelOf(button));
  // A button that shows all may stay, to show less again.
  if (button.hasAttribute("aria-expanded")) spent.add(button);
  const text = shownText();
  lastClick = { button, text, keep: turnsPage ? rowKeeper(button) : opensEmptySection(button) ? sectionKeeper(button) : () => {} };
  button.click();
  for (const end = performance.now() + ANSWER_MS; shownText() === text && performance.now() < end; ) await new Promise((resolve) => setTimeout(resolve, 20));
  return true;
}

/** Puts all that the clicks have shown into the page at once, under the address that it began with. */
export function gatherMore() {
  endLastClick();
  for (const restore of restorers.splice(0)) restore();
  if (location.href !== firstAddress) history.replaceState(history.state, "", firstAddress);
  return true;
}
