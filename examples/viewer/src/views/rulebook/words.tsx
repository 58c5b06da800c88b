import { defineRulebook, type RulebookData } from "@attest/rulebook";
import { describeRulebook, summarizeRulebook } from "@attest/rulebook/authoring";
import { comparable } from "@attest/rulebook/internal";
import { sourcesOf } from "../../firm/firm.js";
import { firm } from "../../state/firm.js";

/** As the form asks it, where the rulebook has a short name for it. */
export function wordingOf(question: string): string {
  const answers = sourcesOf(firm.value).flatMap((source) => Object.entries(source.answers ?? {}));
  return answers.find(([name]) => comparable(name) === comparable(question))?.[1] ?? question;
}

export function asTheFormAsks(sentence: string): string {
  return sentence.replace(/(?<=question ")[^"]+/g, wordingOf);
}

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
export function RulebookWords({ rulebook: data }: { rulebook: RulebookData }) {
  const rulebook = defineRulebook(data);
  const blocks = describeRulebook(rulebook).trim().split("\n\n");
  return (
    <div class="words">
      <h4>{rulebook.id}, in short</h4>
      <ul>
        {summarizeRulebook(rulebook).map((sentence) => (
          <li>{asTheFormAsks(sentence)}</li>
        ))}
      </ul>
      <details>
        <summary>Every rule, as an auditor would want it</summary>
        {blocks.map((text) => (
          <Block text={text} />
        ))}
      </details>
    </div>
  );
}
