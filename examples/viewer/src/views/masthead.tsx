// What is at hand on every screen: undoing, saving, and word of what has just happened.
import { isUnsaved, save } from "../state/files.js";
import { firm, future, news, past, redo, undo } from "../state/firm.js";
import { Button, Notice, Prose } from "./parts.js";

export function Masthead() {
  const [done, undone] = [past.value.at(-1), future.value.at(-1)];
  return (
    <header class="masthead">
      <div class="row">
        <svg viewBox="0 0 32 32" width="28" height="28" aria-hidden="true">
          <rect width="32" height="32" rx="7" fill="#16324f" />
          <path d="M9 10.5h14M9 16h14M9 21.5h8" stroke="#fff" stroke-width="2.5" stroke-linecap="round" />
        </svg>
        <h1>attest</h1>
        <p class="hint">Your files never leave this computer.</p>
        {(done || undone) && (
          <div>
            <Button look="quiet" label={done && `Undo ${done.what}`} isDisabled={!done} onClick={undo}>
              Undo
            </Button>
            <Button look="quiet" label={undone && `Redo ${undone.what}`} isDisabled={!undone} onClick={redo}>
              Redo
            </Button>
            <Button
              look={isUnsaved.value ? "primary" : undefined}
              isDisabled={firm.value.files.length === 0}
              onClick={save}
            >
              {isUnsaved.value ? "Save changes" : "Save"}
            </Button>
          </div>
        )}
      </div>
      <div id="news" role="status">
        {news.value && (
          <Notice
            tone={news.value.tone}
            action={
              <Button look="link" onClick={() => (news.value = null)}>
                Dismiss
              </Button>
            }
          >
            <Prose text={news.value.text} />
          </Notice>
        )}
      </div>
    </header>
  );
}
