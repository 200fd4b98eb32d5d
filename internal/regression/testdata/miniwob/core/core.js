// A stand-in for the benchmark's core.js, with the same names and the same clock.
var WOB_DONE_GLOBAL = false, WOB_RAW_REWARD_GLOBAL = 0, seeded = null;
Math.seedrandom = (seed) => { seeded = seed; };
var core = {
  EPISODE_MAX_TIME: 1,
  getUtterance: () => document.getElementById("query").textContent,
  startEpisodeReal() {
    genProblem();
    setTimeout(() => core.endEpisode(-1), core.EPISODE_MAX_TIME);
  },
  endEpisode(reward) {
    if (!WOB_DONE_GLOBAL) WOB_RAW_REWARD_GLOBAL = reward;
    WOB_DONE_GLOBAL = true;
  },
};
