import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { mayLose, warnOnLeaving } from "../state/files.js";
import { showResults } from "../state/screen.js";
import { Button, Hint, type Parent } from "./parts.js";

interface EditorProps extends Parent {
  title: string;
  lead: string;
  /** What is being made, such as "layout". */
  what: string;
  isChanged: boolean;
  /** Why it cannot be used yet. */
  obstacle?: string;
  /** Hands it to the check, and has the browser save it if that is asked. */
  onUse: (andSave: boolean) => unknown;
}

/** The frame of a screen on which a file is made: its heading, its ways out, and the warning before work is lost. */
export function Editor({ title, lead, what, isChanged, obstacle, onUse, children }: EditorProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    scrollTo(0, 0);
  }, []);
  useEffect(() => (isChanged ? warnOnLeaving() : undefined), [isChanged]);

  const cancel = async () =>
    (await mayLose(isChanged ? [`Your changes to the ${what}`] : [])) && showResults();
  const use = (andSave: boolean) => {
    onUse(andSave);
    showResults();
  };
  return (
    <main class="editor">
      <div class="stack">
        <header>
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <p>{lead}</p>
        </header>
        {children}
      </div>
      <div class="editor-actions">
        <div aria-live="polite">
          <Hint>{obstacle}</Hint>
        </div>
        <Button look="quiet" onClick={cancel}>
          Cancel
        </Button>
        <Button isDisabled={Boolean(obstacle)} onClick={() => use(false)}>
          Try it first
        </Button>
        <Button look="primary" isDisabled={Boolean(obstacle)} onClick={() => use(true)}>
          Save the {what}
        </Button>
      </div>
    </main>
  );
}
