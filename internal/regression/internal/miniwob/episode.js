// Runs one seeded episode of a MiniWoB++ page, with no clock and none of the benchmark's own displays.

/**
 * The globals of the benchmark's core.js.
 * @typedef {object} Benchmark
 * @property {number} WOB_RAW_REWARD_GLOBAL
 * @property {boolean} WOB_DONE_GLOBAL
 * @property {{seedrandom(seed: number): void}} Math
 * @property {object} core
 * @property {number} core.EPISODE_MAX_TIME
 * @property {() => void} core.countdownTimer
 * @property {() => void} core.startEpisodeReal
 * @property {(event: Event) => void} core.canvasDrawClick
 * @property {(reward: number, timed?: boolean, reason?: string) => void} core.endEpisode
 * @property {() => string | {utterance: string}} core.getUtterance
 */

{
  const LONGEST_TIMER = 2 ** 31 - 1;
  const page = /** @type {Benchmark} */ (/** @type {unknown} */ (window));
  const { core } = page;
  const { episode = "", seed } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;

  /**
   * A GET that is no document passes every gate, and is no part of an action's effect.
   * @param {string} path
   * @param {Record<string, string>} fields
   */
  const report = (path, fields) => fetch(`${path}?${new URLSearchParams({ episode, ...fields })}`, { keepalive: true, cache: "no-store" });

  const endEpisode = core.endEpisode;
  core.endEpisode = (...args) => {
    const wasDone = page.WOB_DONE_GLOBAL;
    endEpisode(...args);
    if (page.WOB_DONE_GLOBAL && !wasDone) report("/ended", { reward: String(page.WOB_RAW_REWARD_GLOBAL) });
  };

  addEventListener("load", () => {
    core.EPISODE_MAX_TIME = LONGEST_TIMER;
    core.countdownTimer = () => {};
    document.body.removeEventListener("click", core.canvasDrawClick);
    page.Math.seedrandom(Number(seed));
    core.startEpisodeReal();
    const said = core.getUtterance();
    report("/began", {
      utterance: typeof said === "string" ? said : said.utterance,
      password: String(document.querySelector("input[type=password]") !== null),
    });
  });
}
