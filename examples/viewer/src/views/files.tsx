// The firm's files, download by download.
import type { IsoDate } from "@attest/rulebook";
import { counted, groupBy } from "@attest/rulebook/internal";
import { useState } from "preact/hooks";
import { putBack } from "../firm/arrivals.js";
import {
  baseName,
  downloadOf,
  type Held,
  inUse,
  isLeftOut,
  type Kind,
  leaveOut,
  moved,
} from "../firm/firm.js";
import type { Folder } from "../firm/home.js";
import { listFiles, listFolder, listHandle } from "../firm/listing.js";
import { addFiles, closeAll } from "../state/files.js";
import { edit, firm } from "../state/firm.js";
import { editColumns } from "../state/screen.js";
import { DateInput } from "./controls.js";
import { Button, Hint, type Parent } from "./parts.js";

const KIND_LABELS: Partial<Record<Kind, string>> = {
  layout: "What the columns are",
  restricted: "Restricted list",
  resolutions: "Closings and concerns",
  other: "Not read",
};

/** Chromium's, which gives a folder that can be saved in place. */
declare const showDirectoryPicker: (() => Promise<Folder>) | undefined;

export function FilePicker({
  isFolder,
  look = "",
  children,
}: Parent & { isFolder?: boolean; look?: string }) {
  const take = (input: HTMLInputElement) => {
    const chosen = [...(input.files ?? [])];
    if (chosen.length > 0) addFiles(isFolder ? listFolder(chosen) : listFiles(chosen));
    // Or choosing the same file again, once it is corrected, would do nothing.
    input.value = "";
  };
  const pick = async (event: Event) => {
    if (!isFolder || typeof showDirectoryPicker === "undefined") return;
    event.preventDefault();
    const handle = await showDirectoryPicker().catch(() => undefined);
    if (handle) addFiles(listHandle(handle));
  };
  return (
    <label class={`button ${look}`}>
      {children}
      <input
        type="file"
        class="unseen"
        multiple
        {...{ webkitdirectory: isFolder }}
        onClick={pick}
        onChange={({ currentTarget }) => take(currentTarget)}
      />
    </label>
  );
}

export function FileList({
  files,
  action,
}: {
  files: readonly Held[];
  action?: (file: Held) => Parent["children"];
}) {
  if (files.length === 0) return null;
  const toggle = (file: Held, name: string) => {
    if (isLeftOut(file)) edit(`putting back ${name}`, (was) => putBack(was, file));
    else edit(`leaving out ${name}`, (was) => leaveOut(was, file));
  };
  return (
    <ul class="chosen">
      {files.map((file) => {
        const name = downloadOf(file) || isLeftOut(file) ? baseName(file.path) : file.path;
        const verb = isLeftOut(file) ? "Put back" : "Leave out";
        return (
          <li key={file.path}>
            <div>
              {action?.(file) ?? name}
              <Hint>{isLeftOut(file) ? downloadOf(file) : KIND_LABELS[file.kind]}</Hint>
            </div>
            <Button look="quiet" label={`${verb} ${name}`} onClick={() => toggle(file, name)}>
              {isLeftOut(file) ? verb : "×"}
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

function Download({ day, files }: { day: IsoDate; files: readonly Held[] }) {
  const [to, setTo] = useState(day);
  const move = () =>
    edit(`moving the download of ${day}`, (was) =>
      moved(was, files, ({ path }) => path.replace(`${day}/`, `${to}/`)),
    );
  return (
    <div class="stack">
      <div class="row">
        <span class="hint">Downloaded on</span>
        <DateInput label={`Day of the download of ${day}`} value={to} onChange={setTo} />
        {to !== day && <Button onClick={move}>Change the day</Button>}
      </div>
      <FileList files={files} />
    </div>
  );
}

export function Files() {
  const { name, files, sample } = firm.value;
  if (files.length === 0) return null;
  const held = inUse(firm.value).filter(({ kind }) => kind !== "rulebook");
  const [latest, ...earlier] = [...groupBy(held, (file) => downloadOf(file) ?? "")]
    .filter(([day]) => day)
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([day, itsFiles]) => <Download key={day} day={day} files={itsFiles} />);
  const leftOut = files.filter(isLeftOut);
  return (
    <section class="stack">
      <header>
        <h2>{name ? `Files in ${name}` : "Files"}</h2>
        <Button look="link" onClick={closeAll}>
          {sample ? "Close the sample" : "Close all"}
        </Button>
      </header>
      {latest}
      {earlier.length > 0 && (
        <details>
          <summary>{counted(earlier.length, "earlier download")}</summary>
          {earlier}
        </details>
      )}
      <FileList files={held.filter((file) => !downloadOf(file))} />
      {leftOut.length > 0 && (
        <details>
          <summary>{counted(leftOut.length, "file")} left out</summary>
          <FileList files={leftOut} />
        </details>
      )}
      {held.some(({ kind }) => kind === "records") && (
        <div class="row">
          <FilePicker>Add files</FilePicker>
          <FilePicker isFolder>Add a folder</FilePicker>
          <Button onClick={editColumns}>Say what the columns are</Button>
        </div>
      )}
    </section>
  );
}
