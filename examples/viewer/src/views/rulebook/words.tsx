import { defineRulebook, type RulebookData } from "@attest/rulebook";
import { describeRulebook, type PresetName } from "@attest/rulebook/authoring";
import { inWords } from "../parts.js";

const UNDERLINE = /\n[=-]+$/;

function unwrapped(text: string): string {
  return text.replace(/\n */g, " ");
}

function Block({ text }: { text: string }) {
  if (UNDERLINE.test(text)) return <h3>{unwrapped(text.replace(UNDERLINE, ""))}</h3>;
  if (!text.startsWith("- ")) return <p>{unwrapped(text)}</p>;
  const items = text.slice(2).split("\n- ");
  return (
    <ul>
      {items.map((item) => (
        <li>{unwrapped(item)}</li>
      ))}
    </ul>
  );
}

/** `describeRulebook` wraps its text for a terminal. Here each block flows to the width that it has. */
export function RulebookWords({ rulebook }: { rulebook: RulebookData }) {
  const blocks = describeRulebook(defineRulebook(rulebook)).trim().split("\n\n");
  return (
    <div class="words">
      {blocks.map((text) => (
        <Block text={text} />
      ))}
    </div>
  );
}

export function presetTitle(name: PresetName): string {
  return name === "iar-1" ? "IAR-1" : inWords(name);
}
