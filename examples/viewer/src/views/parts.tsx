// The small pieces that every view is made of.
import type { SourceLine } from "@attest/register";
import { printable, STANDING_LABELS } from "@attest/register/report";
import type { Status } from "@attest/rulebook";
import { inFigures } from "@attest/rulebook/internal";
import { type ComponentChildren, toChildArray } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Page } from "../worker/page.js";

export type Tone = "error" | "warning" | "info" | Status | "for_review";

export interface Parent {
  children?: ComponentChildren;
}

const LETTERS = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]+";
/** Words in a script that runs from right to left, with the single spaces between them. */
const RIGHT_TO_LEFT = new RegExp(`(${LETTERS}(?:[ \\u200c]${LETTERS})*)`);

export function placeOf({ file, sheet, line }: Partial<SourceLine>): string {
  return [file, sheet, line && `${sheet ? "row" : "line"} ${line}`].filter(Boolean).join(", ");
}

/** `access_person` as a reader would write it. */
export function inWords(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[_-]/g, " ");
}

export function Badge({ tone, children }: Parent & { tone: Tone }) {
  return <span class={`badge ${tone}`}>{children ?? STANDING_LABELS[tone as Status]}</span>;
}

export function Notice({ tone, action, children }: Parent & { tone: Tone; action?: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`}>
      <div>{children}</div>
      {action}
    </div>
  );
}

interface CardProps extends Parent {
  title: string;
  lead?: string;
  /** What stands at the other end of the heading. */
  aside?: ComponentChildren;
  id?: string;
}

export function Card({ title, lead, aside, id, children }: CardProps) {
  return (
    <section id={id} class="card stack" aria-label={printable(title)}>
      <header>
        <div>
          <h3>{title}</h3>
          <Hint>{lead}</Hint>
        </div>
        {aside}
      </header>
      {children}
    </section>
  );
}

/** Draws nothing if it has nothing to say. */
export function Hint({ children }: Parent) {
  return toChildArray(children).some(Boolean) ? <p class="hint">{children}</p> : null;
}

/** Keeps each date in a sentence on one line. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/(\d{4}-\d\d-\d\d)/).map((piece, at) => (at % 2 ? <time>{piece}</time> : piece))}</>;
}

/** A sentence, after its label if it has one. Draws nothing if there is none. */
export function Said({ label, text }: { label?: string; text: string | null }) {
  if (!text) return null;
  return (
    <p>
      {label && <b>{label}: </b>}
      <Prose text={text} />
    </p>
  );
}

/** A line of a file. Left alone, a browser shows a date that follows Arabic backwards, and swaps the fields. */
export function AsWritten({ text }: { text: string }) {
  return <>{text.split(RIGHT_TO_LEFT).map((piece, at) => (at % 2 ? <bdi>{piece}</bdi> : piece))}</>;
}

interface ButtonProps extends Parent {
  onClick: () => unknown;
  look?: "primary" | "link" | "quiet";
  /** Its name for a screen reader, where its text alone would not tell it from others. */
  label?: string;
  /** It keeps the focus, which a button that is really disabled would lose. */
  isDisabled?: boolean;
}

export function Button({ onClick, look, label, isDisabled, children }: ButtonProps) {
  const act = () => isDisabled || onClick();
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={label}
      aria-disabled={isDisabled}
      onClick={act}
    >
      {children}
    </button>
  );
}

export function Table({ heads, label, children }: Parent & { heads: readonly string[]; label?: string }) {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** Something too wide for a phone, which the keyboard can scroll too. */
export function Wide({ label, children }: Parent & { label: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be able to take the focus.
    <section class="wide" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Pager({ page, onTurn }: { page: Page<unknown>; onTurn: (number: number) => unknown }) {
  const { items, number, offset, total } = page;
  const end = offset + items.length;
  if (items.length === total) return null;
  return (
    <div class="row pager">
      <p aria-live="polite">{`${inFigures(offset + 1)} to ${inFigures(end)} of ${inFigures(total)}`}</p>
      <Button isDisabled={offset === 0} onClick={() => onTurn(number - 1)}>
        Previous
      </Button>
      <Button isDisabled={end === total} onClick={() => onTurn(number + 1)}>
        Next
      </Button>
    </div>
  );
}

interface DialogProps extends Parent {
  title: ComponentChildren;
  subtitle?: ComponentChildren;
  onClose: () => unknown;
}

/** Open for as long as it is drawn. The browser keeps the focus inside, closes it on Escape, and gives it back. */
export function Dialog({ title, subtitle, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const wasClicked = useRef(false);
  const beganOnBackdrop = useRef(false);
  const titleId = useId();
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    return () => opened?.close();
  }, []);

  const onPointerDown = ({ target }: Event) => {
    beganOnBackdrop.current = target === dialog.current;
  };
  const onClick = (event: MouseEvent) => {
    // The second half of the double click that opened it lands here, and must do nothing.
    if (event.detail > 1 && !wasClicked.current) return event.stopPropagation();
    wasClicked.current = true;
    // A drag that selects text may end outside, and the browser calls that a click on the backdrop too.
    if (event.target === dialog.current && beganOnBackdrop.current) onClose();
  };
  const onCancel = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog
      ref={dialog}
      class="panel"
      aria-labelledby={titleId}
      onPointerDown={onPointerDown}
      onClickCapture={onClick}
      onCancel={onCancel}
    >
      <div>
        <header>
          <div>
            <h2 id={titleId}>{title}</h2>
            <Hint>{subtitle}</Hint>
          </div>
          <Button onClick={onClose}>Close</Button>
        </header>
        <div class="stack">{children}</div>
      </div>
    </dialog>
  );
}
