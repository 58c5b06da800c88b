// What was found about somebody, and the form by which a person with authority records that it is closed.
import { type Closing, type Exception, matterInWords } from "@attest/register/report";
import { batch, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine.js";
import { jsonBlob } from "../state/check.js";
import { filesOf, keep, unsaved, warnOnLeaving } from "../state/files.js";
import type { PersonKey } from "../worker/people.js";
import type { Closed, PersonDetail } from "../worker/person.js";
import { Badge, Button, DateInput, Field, Hint, Notice, Prose, TextInput } from "./parts.js";
import { SaveButtons } from "./unsaved.js";

interface Props {
  person: PersonDetail;
  personKey: PersonKey;
}

/** One person usually closes several matters at a sitting. */
const closedBy = signal("");

function hold({ file, layout }: Closed): void {
  if (!file) return;
  batch(() => {
    const [oldLayout] = filesOf("layout");
    if (layout && oldLayout)
      keep({ name: oldLayout.name, kind: "layout", blob: jsonBlob(layout) }, oldLayout);
    const earlier = filesOf("resolutions").find(({ name }) => name === file.name);
    keep({ ...file, kind: "resolutions" }, earlier);
  });
}

/** A register that is one file holds its own resolutions, and the page never changes a register. */
function ToPaste({ closing: { where, header, text } }: { closing: Closing }) {
  const [isCopied, setCopied] = useState(false);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  return (
    <Notice tone="info" action={<Button onClick={copy}>{isCopied ? "Copied" : "Copy"}</Button>}>
      <p>{where} The matter stays open until you have saved that file, and dropped it here again.</p>
      {header && <code>{header}</code>}
      <code class="to-paste">{text}</code>
    </Notice>
  );
}

function ClosingForm({
  matter,
  person,
  personKey,
  onDone,
}: Props & { matter: Exception; onDone: () => void }) {
  const { asAt } = person.decision;
  const [on, setOn] = useState(asAt);
  const [note, setNote] = useState("");
  const [toPaste, setToPaste] = useState<Closing>();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector("input")?.focus(), []);
  useEffect(() => (note && !toPaste ? warnOnLeaving() : undefined), [note, toPaste]);

  const by = closedBy.value.trim();
  const obstacles: [unknown, string][] = [
    [!/[\p{L}\p{N}]/u.test(by), "Say who closes it."],
    [matter.since && on < matter.since, `It arose on ${matter.since}, and cannot be closed before that.`],
    [!note.trim(), "Say why. An inspector will read it."],
  ];
  const obstacle = obstacles.find(([holds]) => holds)?.[1];
  const submit = async (event: Event) => {
    event.preventDefault();
    if (obstacle) return;
    const { code, endsOn, about } = matter;
    const closed = await engine.close(personKey, { code, endsOn, about }, { by, on, note: note.trim() });
    if (!closed?.file) return setToPaste(closed?.closing);
    hold(closed);
    onDone();
  };
  const { resolutions } = person;
  return (
    <form ref={form} class="more stack" onSubmit={submit} onInput={() => setToPaste(undefined)}>
      <div class="fields">
        <Field label="Closed by">
          <TextInput value={closedBy.value} onChange={(to) => (closedBy.value = to)} />
        </Field>
        <Field label="Closed on" hint={on > asAt ? `It will still be open as at ${asAt}.` : undefined}>
          <DateInput value={on} onChange={setOn} />
        </Field>
      </div>
      <Field label="Why">
        <TextInput value={note} onChange={setNote} />
      </Field>
      <Hint>
        {resolutions?.isNew &&
          `This starts ${resolutions.name}. If you have saved one before, add it to your files first. `}
        attest records what you write, and does not check who has the authority.
      </Hint>
      <div class="row">
        <button type="submit" class="primary" aria-disabled={Boolean(obstacle)}>
          {resolutions ? `Add to ${resolutions.name}` : "Write the entry"}
        </button>
        <Button look="quiet" onClick={onDone}>
          Cancel
        </Button>
        <span class="hint" aria-live="polite">
          {obstacle}
        </span>
      </div>
      {toPaste && <ToPaste closing={toPaste} />}
    </form>
  );
}

function Matter({ matter, ...props }: Props & { matter: Exception }) {
  const [isClosing, setClosing] = useState(false);
  const item = useRef<HTMLLIElement>(null);
  const { state, sentence, resolution } = matter;
  const title = matterInWords(matter);
  const done = () => {
    setClosing(false);
    item.current?.focus();
  };
  return (
    <li ref={item} class="stack" tabIndex={-1}>
      <div class="row">
        <b>
          <Prose text={title} />
        </b>
        <Badge tone={state === "open" ? "warning" : "not_required"}>
          {{ open: "Open", closed: "Closed", recorded: "Recorded" }[state]}
        </Badge>
        {state === "open" && !isClosing && (
          <Button label={`Close this matter: ${title}`} onClick={() => setClosing(true)}>
            Close this matter
          </Button>
        )}
      </div>
      <p>
        <Prose text={sentence} />
      </p>
      {resolution && (
        <Hint>
          <Prose
            text={`Closed by ${resolution.by} on ${resolution.on}${resolution.note ? `: ${resolution.note}` : "."}`}
          />
        </Hint>
      )}
      {isClosing && <ClosingForm matter={matter} onDone={done} {...props} />}
    </li>
  );
}

export function Matters(props: Props) {
  return (
    <div class="stack">
      <ul class="matters">
        {props.person.exceptions.map((matter, at) => (
          <Matter key={at} matter={matter} {...props} />
        ))}
      </ul>
      <div role="status">
        {unsaved.value.some(({ kind }) => kind === "resolutions") && (
          <Notice tone="warning" action={<SaveButtons />}>
            Not saved yet. Keep the saved file with your exports, so that next week's check reads it.
          </Notice>
        )}
      </div>
    </div>
  );
}
