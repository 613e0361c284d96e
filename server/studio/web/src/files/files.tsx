import { useEffect, useState } from "preact/hooks";
import { Dialog, PlaceLink, Problem } from "../parts/basics";
import { List } from "../parts/list";
import type { Diagnostic } from "../routes";
import { type Answer, ask, useAction, useAnswer } from "../server";
import { openPlace, useKept, type ViewProps } from "../state";
import { count } from "../words";
import { Editor } from "./editor";
import { ScenarioResults } from "./scenario_results";
import { drafts, forget, isChanged, keep, workingCopies } from "./working_copies";

const POLL_MS = 2000;
const PAUSE_MS = 250;

/** `value`, once it has stayed the same for a moment. */
function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function Problems({ check }: { check: Answer<{ diagnostics: Diagnostic[] }> }) {
  if (check.error) return <Problem error={check.error} banner />;
  const diagnostics = check.data?.diagnostics ?? [];
  const errors = diagnostics.filter(({ level }) => level === "error").length;
  return (
    <section class="problems" aria-label="Problems">
      <h3 aria-live="polite">
        {!check.data
          ? "Checking"
          : diagnostics.length === 0
            ? "No problems"
            : `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`}
      </h3>
      <ul>
        {diagnostics.map((each, index) => (
          <li key={index} class={each.level}>
            <PlaceLink place={each} /> {each.message}
          </li>
        ))}
      </ul>
    </section>
  );
}

function NewFile({ paths, onClose }: { paths: string[]; onClose: () => void }) {
  const [name, setName] = useState("");
  const create = () => {
    const path = name.trim().replace(/(\.ya?ml)?$/i, (end) => end.toLowerCase() || ".yaml");
    if (!paths.includes(path)) keep({ path, text: "", base: "", version: "" });
    openPlace.set({ file: path, line: 1 });
    onClose();
  };
  return (
    <Dialog
      title="New file"
      onClose={onClose}
      onSubmit={create}
      buttons={<button class="primary">Create</button>}
    >
      <label class="field">
        Its path within the pack
        <input
          required
          placeholder="guards.yaml"
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
    </Dialog>
  );
}

export function Files({ status: { editable, errors } }: ViewProps) {
  const [copies] = useKept(workingCopies);
  const [place, setPlace] = useKept(openPlace);
  const [saves, setSaves] = useState(0);
  const [naming, setNaming] = useState(false);
  const [testing, setTesting] = useState(false);
  useEffect(() => setTesting(false), [place]);
  const saving = useAction();
  const unsaved = drafts();
  const listed = useAnswer("files", {}, { every: POLL_MS, when: saves }).data?.paths ?? [];
  const paths = [...new Set([...listed, ...unsaved.map(({ path }) => path)])];
  const path = place?.file ?? paths.find((each) => /^pack\.ya?ml$/i.test(each)) ?? paths[0] ?? "";
  const copy = copies.get(path);
  const onDisk = useAnswer("file", path && copy?.version !== "" ? { path } : null, {
    every: POLL_MS,
    when: saves,
  });
  const disk = onDisk.fresh && !onDisk.error && !saving.busy ? onDisk.data : undefined;
  const settled = useSettled(copies);
  const [checked, setChecked] = useState(unsaved);
  useEffect(() => setChecked(drafts()), [settled]);
  const check = useAnswer("check", editable ? { drafts: checked } : null, { when: errors });

  // A file that nobody has typed in follows the disk.
  useEffect(() => {
    const present = workingCopies.value.get(path);
    if (disk && disk.version !== present?.version && !(present && isChanged(present))) {
      keep({ ...disk, base: disk.text });
    }
  }, [disk, copy]);

  const save = () => {
    if (drafts().length === 0) return;
    saving.run(async () => {
      const sent = drafts();
      const { versions } = await ask("save", { drafts: sent });
      for (const { path, text } of sent) {
        const typedSince = workingCopies.value.get(path)?.text ?? text;
        keep({ path, text: typedSince, base: text, version: versions[path] ?? "" });
      }
      setSaves(saves + 1);
    });
  };
  const saveByKey = (event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  const discard = () => {
    if (copy?.version === "") setPlace(null);
    forget(path);
    saving.clear();
  };
  const changed = copy !== undefined && isChanged(copy);

  return (
    <main class="two" onKeyDown={saveByKey}>
      <aside class="pane">
        <h3 class="tools">Files</h3>
        <List
          label="Files"
          items={paths}
          keyOf={(each) => each}
          chosen={path}
          onChoose={(file) => setPlace({ file, line: 0 })}
        >
          {(each) => (
            <>
              <b title={each}>{each}</b>
              <small>{unsaved.some((draft) => draft.path === each) && "● unsaved"}</small>
            </>
          )}
        </List>
        {editable && (
          <div class="tools">
            <button onClick={() => setNaming(true)}>New file</button>
          </div>
        )}
      </aside>
      <div class="pane">
        <div class="toolbar">
          <b>{path}</b>
          <span class="grow hint" role="status">
            {!editable && "To edit here, start the server as: wits serve PACK --edit"}
            {saves > 0 && unsaved.length === 0 && "Saved. Running games have it now."}
          </span>
          {editable && (
            <>
              <button onClick={() => setTesting(true)}>Run the scenarios</button>
              <button disabled={!changed} onClick={discard}>
                Discard changes
              </button>
              <button class="primary" title="Ctrl+S" disabled={unsaved.length === 0} onClick={save}>
                {unsaved.length > 1 ? `Save ${unsaved.length} files` : "Save"}
              </button>
            </>
          )}
        </div>
        <Problem error={saving.error ?? (onDisk.fresh ? onDisk.error : undefined)} banner />
        {changed && disk && disk.version !== copy.version && (
          <p class="notice banner" role="alert">
            This file changed on disk after you began to edit it, so it cannot be saved. Copy what
            you want to keep, then discard your changes.
          </p>
        )}
        {copy && (
          <Editor
            key={path}
            path={path}
            text={copy.text}
            editable={editable}
            diagnostics={check.fresh && settled === copies ? check.data?.diagnostics : undefined}
            goTo={place}
            onChange={(text) => {
              keep({ ...copy, text });
              if (saving.error) saving.clear();
            }}
          />
        )}
        {editable && <Problems check={check} />}
      </div>
      {testing && <ScenarioResults drafts={unsaved} onClose={() => setTesting(false)} />}
      {naming && <NewFile paths={paths} onClose={() => setNaming(false)} />}
    </main>
  );
}
