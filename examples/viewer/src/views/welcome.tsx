// The first screen.
import type { TemplateFormat } from "@attest/register/files";
import { engine } from "../engine.js";
import { SAMPLES, sampleLot } from "../samples.js";
import { addFiles, download } from "../state/files.js";
import { FilePicker } from "./files.js";
import { Button, Hint, type Parent } from "./parts.js";

const TEMPLATES: [TemplateFormat, string, string][] = [
  ["xlsx", "Excel", "register.xlsx"],
  ["csv", "CSV", "register.csv"],
  ["text", "Text", "register.txt"],
];

export function Welcome({ children }: Parent) {
  return (
    <section class="card stack welcome">
      <div>
        <h2 id="headline">See who needs chasing, and why</h2>
        <p>Nothing has been checked yet. Start with the files that you already have.</p>
      </div>
      {children}
      <div class="drop">
        <b>Drop your files, a folder or a zip here</b>
        <Hint>
          The first time, give your staff list and a form's responses, a tracker or a register, as Excel, CSV
          or text. After that, give the folder or zip that you saved, and then the week's downloads.
        </Hint>
        <div class="row">
          <FilePicker look="primary">Choose files</FilePicker>
          <FilePicker isFolder>Choose a folder</FilePicker>
        </div>
      </div>
      <h3>Or try a sample</h3>
      <div class="fields tiles">
        {SAMPLES.map(({ folder, title, about }) => (
          <Button key={folder} onClick={() => addFiles([sampleLot(folder)], true)}>
            <b>{title}</b>
            <span class="hint">{about}</span>
          </Button>
        ))}
      </div>
      <h3>Or start from a blank register</h3>
      <div class="row">
        {TEMPLATES.map(([format, title, name]) => (
          <Button key={format} onClick={async () => download(name, await engine.template(format))}>
            {title} template
          </Button>
        ))}
      </div>
    </section>
  );
}
