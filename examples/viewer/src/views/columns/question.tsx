// What the packages ask about a file, with a button for each answer that they offer.
import {
  type DraftChoice,
  type DraftedTable,
  type DraftQuestion,
  editLayout,
  type LayoutDraft,
} from "@attest/register/files";
import { signal } from "@preact/signals";
import { baseName, withLayout } from "../../firm/firm.js";
import { edit } from "../../state/firm.js";
import { Entry } from "../controls.js";
import { Button, Notice, Prose, type Tone } from "../parts.js";
import { TIME_ZONES } from "./settings.js";

/** The draft owns up to what it assumed only as it makes a source, so those questions are kept until they are answered. */
const assumed = signal<{ table: string; question: DraftQuestion }[]>([]);

const keyOf = ({ source, file, sheet }: DraftedTable) => [source, baseName(file), sheet].join();
const isAssumption = ({ choices }: DraftQuestion) => choices.some(({ edits }) => edits.length === 0);

export function keepAssumptions({ tables }: LayoutDraft): void {
  const added = tables.flatMap((table) =>
    table.questions.filter(isAssumption).map((question) => ({ table: keyOf(table), question })),
  );
  assumed.value = [
    ...assumed.peek().filter(({ table }) => !added.some((each) => each.table === table)),
    ...added,
  ];
}

/** Those who are not on the roster are asked about under "Who is who". */
export function questionsOn(table: DraftedTable): DraftQuestion[] {
  const kept = assumed.value.flatMap((each) => (each.table === keyOf(table) ? each.question : []));
  return [...kept, ...table.questions.filter((each) => !isAssumption(each) && each.key !== "values.person")];
}

interface QuestionProps {
  question: Pick<DraftQuestion, "message" | "choices">;
  tone?: Tone;
}

export function Question({ question, tone = "warning" }: QuestionProps) {
  const { message, choices } = question;
  const answer = ({ label, edits }: DraftChoice, typed?: string) => {
    if (edits.length > 0)
      edit(`the answer "${label}"`, (firm) => withLayout(firm, (layout) => editLayout(layout, edits, typed)));
    assumed.value = assumed.value.filter((each) => each.question !== question);
  };
  const control = (choice: DraftChoice) => {
    const { label, input } = choice;
    if (!input) return <Button onClick={() => answer(choice)}>{label}</Button>;
    return (
      <Entry
        key={label}
        label={label}
        action="Set"
        attributes={input === "date" ? { type: "date" } : undefined}
        choices={input === "timeZone" ? TIME_ZONES : undefined}
        initial={input === "timeZone" ? new Intl.DateTimeFormat().resolvedOptions().timeZone : ""}
        onEnter={(typed) => answer(choice, typed)}
      />
    );
  };
  return (
    <Notice tone={tone}>
      <p>
        <Prose text={message} />
      </p>
      {choices.length > 0 && <div class="row">{choices.map(control)}</div>}
    </Notice>
  );
}
