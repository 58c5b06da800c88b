// The page keeps nothing, so it says what has not been saved, and asks before any of it is lost.
import { baseName } from "../folders.js";
import { atRisk, save, unsaved } from "../state/files.js";
import { Button, Dialog, Notice } from "./parts.js";

export function SaveButtons() {
  return (
    <>
      {unsaved.value.map((file) => (
        <Button key={file.name} look="primary" onClick={() => save(file)}>
          Save {baseName(file.name)}
        </Button>
      ))}
    </>
  );
}

export function Unsaved() {
  if (unsaved.value.length === 0) return null;

  return (
    <section class="unsaved" aria-label="Not saved yet">
      <Notice tone="warning" action={<SaveButtons />}>
        <b>Not saved yet.</b> This page keeps nothing. Save your work, and drop it in with next week's files.
      </Notice>
    </section>
  );
}

export function LossQuestion() {
  if (!atRisk.value) return null;
  const { names, answer } = atRisk.value;
  return (
    <Dialog look="question" title="Lose unsaved work?" onClose={() => answer(false)}>
      <p>{`This has not been saved, and would be lost: ${names.join(", ")}.`}</p>
      <div class="row">
        <Button look="primary" onClick={() => answer(false)}>
          Keep it
        </Button>
        <Button onClick={() => answer(true)}>Lose it</Button>
      </div>
    </Dialog>
  );
}
