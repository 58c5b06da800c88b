import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { crash } from "../engine.js";
import { listDrop } from "../folders.js";
import { isBusy, overview } from "../state/check.js";
import { addFiles, arrivals, filesOf } from "../state/files.js";
import { editColumns, screen } from "../state/screen.js";
import { Banner, Refusals } from "./banner.js";
import { ColumnsEditor } from "./columns/editor.js";
import { Inputs, Welcome } from "./inputs.js";
import { Notice } from "./parts.js";
import { People } from "./people.js";
import { Registers } from "./registers.js";
import { RulebookEditor } from "./rulebook/editor.js";
import { LossQuestion, Unsaved } from "./unsaved.js";

/** Takes files that are dropped anywhere on the page, which the browser would otherwise open in its place. */
function useDrop(): boolean {
  const [isDragging, setDragging] = useState(false);
  useLayoutEffect(() => {
    addEventListener("dragover", (event) => {
      event.preventDefault();
      setDragging(true);
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setDragging(false));
    addEventListener("drop", (event) => {
      event.preventDefault();
      setDragging(false);
      if (event.dataTransfer?.files.length) addFiles(listDrop(event.dataTransfer.items));
    });
  }, []);
  return isDragging;
}

/** Exports that cannot be read without a layout lead straight to making one, once for each lot of files. */
function useFirstLayout(): void {
  const askedAt = useRef(0);
  useSignalEffect(() => {
    if (isBusy.value || !overview.value || askedAt.current === arrivals.value) return;
    askedAt.current = arrivals.value;
    const { registers, codes } = overview.value;
    const isNeeded = registers === 0 && codes.includes("missing_column") && filesOf("layout").length === 0;
    if (isNeeded && screen.peek().name === "results") editColumns();
  });
}

function Results() {
  const found = overview.value;
  if (crash.value) {
    return (
      <section class="card stack banner">
        <h2 id="headline">Something went wrong</h2>
        <Notice tone="error">{crash.value}</Notice>
        <p>Save any unsaved work. Then reload the page, and try again.</p>
      </section>
    );
  }
  if (filesOf("records").length === 0) {
    return <Welcome>{found && <Refusals refusals={found.refusals} />}</Welcome>;
  }
  return (
    <>
      <Banner overview={found} />
      {found && found.people > 0 && <People key={arrivals.value} />}
      {found && found.registers + found.failures > 0 && <Registers overview={found} />}
    </>
  );
}

function Workspace() {
  const results = useRef<HTMLElement>(null);
  // Whatever brought the user here is gone from the screen, and on a phone the verdict would be out of sight.
  useLayoutEffect(() => {
    if (arrivals.value === 0) return;
    results.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [arrivals.value]);
  return (
    <main class="workspace">
      <section
        id="results"
        ref={results}
        class="stack"
        tabIndex={-1}
        aria-label="Results"
        aria-busy={isBusy.value}
      >
        <Unsaved />
        <Results />
      </section>
      <Inputs />
    </main>
  );
}

export function App() {
  const isDragging = useDrop();
  useFirstLayout();
  const shown = crash.value ? null : screen.value;
  return (
    <div class={isDragging ? "dragging" : undefined}>
      <header class="masthead row">
        <svg viewBox="0 0 32 32" width="28" height="28" aria-hidden="true">
          <rect width="32" height="32" rx="7" fill="#16324f" />
          <path d="M9 10.5h14M9 16h14M9 21.5h8" stroke="#fff" stroke-width="2.5" stroke-linecap="round" />
        </svg>
        <h1>attest</h1>
        <p>Independence attestations</p>
        <p>Your files never leave this computer.</p>
      </header>
      {shown?.name === "columns" && <ColumnsEditor />}
      {shown?.name === "rulebook" && <RulebookEditor file={shown.file} saved={shown.saved} />}
      {(!shown || shown.name === "results") && <Workspace />}
      <footer>
        attest proposes a worklist. It never chases, files, signs off or clears anyone. “Satisfied” means that
        the paperwork is in order, never that the person is independent.
      </footer>
      <LossQuestion />
    </div>
  );
}
