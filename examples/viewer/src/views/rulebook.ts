import { type Content, element } from "../dom.js";
import type { Refusal } from "../worker/check.js";
import { bullets, openPanel } from "./parts.js";
import { refusalNotice } from "./verdict.js";

const UNDERLINE = /\n[=-]+$/;

function unwrapped(text: string): string {
  return text.replace(/\n */g, " ");
}

/** `describeRulebook` wraps its text for a terminal. Here each block flows to the width of the panel. */
function block(text: string): Content {
  if (UNDERLINE.test(text)) return element("h3", {}, unwrapped(text.replace(UNDERLINE, "")));
  if (text.startsWith("- ")) return bullets(text.slice(2).split("\n- ").map(unwrapped));
  return element("p", {}, unwrapped(text));
}

export function showRulebook(words: string | Refusal[]): void {
  const body = typeof words === "string" ? words.trim().split("\n\n").map(block) : words.map(refusalNotice);
  openPanel("The rulebook in words", null, element("div", { className: "words" }, body));
}
