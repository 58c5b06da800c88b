import { byId, element, fill } from "../dom.js";
import { ask } from "../engine.js";
import type { Overview } from "../worker/people.js";
import type { ReportFormat } from "../worker/reports.js";

const TITLES: Record<ReportFormat, string> = {
  html: "Report to print",
  xlsx: "Excel",
  csv: "CSV",
  json: "JSON",
};

const downloads = byId("downloads");
let fileName = "";
let lastUrl = "";

function downloadButton(format: ReportFormat): HTMLElement {
  const title = TITLES[format];
  const button = element("button", { type: "button", ariaLabel: `Download ${title}` }, `↓ ${title}`);
  button.onclick = async () => {
    if (button.ariaDisabled) return;
    const download = `${fileName}.${format}`;
    button.ariaDisabled = "true";
    fill(button, "Writing…");
    const report = await ask("report", format).finally(() => {
      button.ariaDisabled = null;
      fill(button, `↓ ${title}`);
    });
    URL.revokeObjectURL(lastUrl);
    lastUrl = URL.createObjectURL(report);
    element("a", { href: lastUrl, download }).click();
  };
  return button;
}

downloads.append(...(Object.keys(TITLES) as ReportFormat[]).map(downloadButton));

export function offerDownloads({ registers, failures, days }: Overview): void {
  downloads.hidden = registers + failures === 0;
  fileName = days.length === 1 ? `attest-${days[0]}` : "attest";
}
