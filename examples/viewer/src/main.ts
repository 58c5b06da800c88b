import { byId } from "./dom.js";
import { ask } from "./engine.js";
import { latestOnly } from "./latest.js";
import { showAsAt } from "./views/as-at.js";
import { offerDownloads } from "./views/downloads.js";
import { chosen, chosenRulebook, watchInputs } from "./views/inputs.js";
import { showPeople } from "./views/people.js";
import { showRegisters } from "./views/registers.js";
import { showRulebook } from "./views/rulebook.js";
import { showCrash, showVerdict } from "./views/verdict.js";

const results = byId("results");

const check = latestOnly(
  async () => ask("check", await chosen()),
  async ({ overview, refusals }) => {
    await Promise.all([showPeople(overview), showRegisters()]);
    showVerdict(overview, refusals);
    showAsAt(overview.days);
    offerDownloads(overview);
  },
);

let checksRunning = 0;

watchInputs(async () => {
  checksRunning += 1;
  results.ariaBusy = "true";
  await check().finally(() => {
    checksRunning -= 1;
    results.ariaBusy = String(checksRunning > 0);
  });
});

byId("read-rulebook").onclick = async () => showRulebook(await ask("rulebookInWords", chosenRulebook()));

// Results that may be out of date must not stay on the page as if they were an answer.
addEventListener("unhandledrejection", ({ reason }) => showCrash(reason));
