import { useLayoutEffect, useRef } from "preact/hooks";
import { isBusy, overview } from "../state/check.js";
import { showResults } from "../state/screen.js";
import { Button, Hint, type Parent } from "./parts.js";

interface EditorProps extends Parent {
  title: string;
  lead: string;
  /** What is still to be put right. */
  obstacle?: string;
}

/** The frame of a screen on which settings are made. Each takes effect at once, and the bar shows what came of it. */
export function Editor({ title, lead, obstacle, children }: EditorProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus();
    scrollTo(0, 0);
  }, []);
  const found = overview.value;
  return (
    <main class="editor" aria-busy={isBusy.value}>
      <div class="stack">
        <header>
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <p>{lead}</p>
        </header>
        {children}
      </div>
      <div class="card editor-actions">
        <div aria-live="polite">
          {obstacle ? (
            <b>{obstacle}</b>
          ) : (
            <Hint>{found && found.registers + found.failures > 0 && found.headline}</Hint>
          )}
        </div>
        <Button look="primary" onClick={showResults}>
          Done
        </Button>
      </div>
    </main>
  );
}
