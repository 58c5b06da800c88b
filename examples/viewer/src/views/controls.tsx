// The controls by which the user sets a value.
import { isIsoDate } from "@attest/rulebook";
import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { Button, Hint, type Parent } from "./parts.js";

export function Field({ label, hint, children }: Parent & { label: string; hint?: string }) {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children. */}
      <label>
        <span>{label}</span>
        {children}
      </label>
      <Hint>{hint}</Hint>
    </div>
  );
}

interface SelectProps<Value extends string> extends Parent {
  value: Value;
  /** Each value, with its text. */
  choices: readonly (readonly [Value, string])[];
  onChange: (value: Value) => unknown;
  label?: string;
  isDisabled?: boolean;
}

// No control lets the browser fill it in. After Back, it would show a choice that the page does not hold.

export function Select<Value extends string>(props: SelectProps<Value>) {
  const { value, choices, onChange, label, isDisabled, children } = props;
  return (
    <select
      autocomplete="off"
      aria-label={label}
      class={value ? undefined : "unset"}
      disabled={isDisabled}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as Value)}
    >
      {choices.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
      {children}
    </select>
  );
}

interface InputProps {
  value: string;
  onChange: (value: string) => unknown;
  label?: string;
  /** Why a text cannot be taken, if it cannot. */
  refuse?: (text: string) => string | false;
  attributes?: Pick<InputHTMLAttributes, "min" | "max"> & { type?: "date" | "number" };
}

/** What is typed stays on show while it has the focus. What is refused stays after that too, with the reason. */
export function TextInput({ value, onChange, label, refuse, attributes }: InputProps) {
  const [typed, setTyped] = useState<{ text: string; refusal?: string | false; over: string }>();
  // An undo puts another value under it.
  const shown = typed?.refusal && typed.over !== value ? undefined : typed;
  const take = ({ value: text, validity }: HTMLInputElement) => {
    const refusal = validity.badInput ? "This is not complete." : refuse?.(text);
    setTyped({ text, refusal, over: value });
    if (!refusal) onChange(text);
  };
  return (
    <>
      <input
        {...(attributes as InputHTMLAttributes)}
        autocomplete="off"
        aria-label={label}
        aria-invalid={Boolean(shown?.refusal)}
        value={shown?.text ?? value}
        onInput={({ currentTarget }) => take(currentTarget)}
        onBlur={({ currentTarget }) =>
          currentTarget.validity.badInput ? take(currentTarget) : shown?.refusal || setTyped(undefined)
        }
      />
      {shown?.refusal && (
        <small class="refusal" role="alert">
          {shown.refusal} {value && `It is still ${value}.`}
        </small>
      )}
    </>
  );
}

export function DateInput({ isOptional, refuse, ...props }: InputProps & { isOptional?: boolean }) {
  const refuseDay = (text: string) =>
    isIsoDate(text) ? (refuse?.(text) ?? false) : !(isOptional && !text) && "Give a day from 1900 to 2999.";
  return (
    <TextInput
      {...props}
      refuse={refuseDay}
      attributes={{ type: "date", min: "1900-01-01", max: "2999-12-31" }}
    />
  );
}

interface EntryProps extends Pick<InputProps, "refuse" | "attributes"> {
  label: string;
  /** What the button says. */
  action: string;
  initial?: string;
  /** What it is picked from, if it is not typed. */
  choices?: SelectProps<string>["choices"];
  onEnter: (text: string) => unknown;
}

/** A value that does nothing until its button is pressed. */
export function Entry({ label, action, initial = "", choices, onEnter, refuse, attributes }: EntryProps) {
  const [given, setText] = useState(initial);
  const text = !choices || choices.some(([each]) => each === given) ? given : "";
  const [refusal, setRefusal] = useState<string | false>();
  const enter = () => {
    const isGiven = attributes?.type === "date" ? isIsoDate(text) : /[\p{L}\p{N}]/u.test(text);
    const problem = isGiven ? refuse?.(text.trim()) : "Fill this in first.";
    setRefusal(problem);
    if (problem) return;
    onEnter(text.trim());
    setText("");
  };
  return (
    <div class="row entry">
      <Field label={label}>
        {choices ? (
          <Select value={text} choices={[["", "Choose…"], ...choices]} onChange={setText} />
        ) : (
          <TextInput value={text} onChange={setText} attributes={attributes} />
        )}
      </Field>
      <Button label={`${action}: ${label}`} onClick={enter}>
        {action}
      </Button>
      {refusal && (
        <small class="refusal" role="alert">
          {refusal}
        </small>
      )}
    </div>
  );
}

interface TickProps extends Parent {
  value: boolean;
  onChange: (value: boolean) => unknown;
  label?: string;
  isDisabled?: boolean;
}

export function Tick({ value, onChange, label, isDisabled, children }: TickProps) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        autocomplete="off"
        aria-label={label}
        disabled={isDisabled}
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}
