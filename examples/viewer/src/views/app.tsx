import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { crash } from "../engine.js";
import { inUse, sourcesOf } from "../firm/firm.js";
import { listDrop } from "../firm/listing.js";
import { isBusy, overview } from "../state/check.js";
import { addFiles, arrivals } from "../state/files.js";
import { firm, past } from "../state/firm.js";
import { editColumns, screen } from "../state/screen.js";
import { Banner, Refusals } from "./banner.js";
import { ColumnsEditor } from "./columns/editor.js";
import { Inputs } from "./inputs.js";
import { Masthead } from "./masthead.js";
import { Notice } from "./parts.js";
import { People } from "./people.js";
import { Registers } from "./registers.js";
import { RulebookEditor } from "./rulebook/editor.js";
import { Welcome } from "./welcome.js";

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

/** When the control that has the focus is taken away, the focus goes to what was round it, and not to the top. */
function useKeptFocus(): void {
  useLayoutEffect(() => {
    let around: HTMLElement[] = [];
    addEventListener("focusin", (event) => {
      around = event.composedPath().filter((each) => each instanceof HTMLElement);
    });
    new MutationObserver(() => {
      const left = around.find(({ isConnected }) => isConnected);
      if (!left || left === around[0] || document.activeElement !== document.body) return;
      if (left.tabIndex < 0) left.tabIndex = -1;
      left.focus({ preventScroll: true });
    }).observe(document.body, { childList: true, subtree: true });
  }, []);
}

/** Exports that cannot be read without a layout lead straight to making one, once for each lot of files. */
function useFirstLayout(): void {
  const askedAt = useRef(0);
  useSignalEffect(() => {
    if (isBusy.value || !overview.value || askedAt.current === arrivals.value) return;
    askedAt.current = arrivals.value;
    const { registers, codes } = overview.value;
    const isNeeded =
      registers === 0 && codes.some((code) => code.endsWith("_column")) && sourcesOf(firm.value).length === 0;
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
  if (inUse(firm.value, "records").length === 0) {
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
    if (past.value.length === 0) return;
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
        <Results />
      </section>
      <Inputs />
    </main>
  );
}

export function App() {
  const isDragging = useDrop();
  useKeptFocus();
  useFirstLayout();
  const shown = crash.value ? null : screen.value;
  return (
    <div class={isDragging ? "dragging" : undefined}>
      <Masthead />
      {shown?.name === "columns" && <ColumnsEditor />}
      {shown?.name === "rulebook" && (
        <RulebookEditor key={`${arrivals.value} ${shown.path}`} path={shown.path} />
      )}
      {(!shown || shown.name === "results") && <Workspace />}
      <footer>
        attest proposes a worklist. It never chases, files, signs off or clears anyone. “Satisfied” means that
        the paperwork is in order, never that the person is independent.
      </footer>
    </div>
  );
}
