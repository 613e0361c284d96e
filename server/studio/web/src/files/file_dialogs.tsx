// The dialogs that make, rename and delete a file.
import { useState } from "preact/hooks";
import { Dialog, Problem } from "../parts/basics";
import { useAction } from "../server";
import { openPlace } from "../state";
import { create, moveFile } from "./working_copies";

const ENDING = /\.(ya?ml|txt|[ct]sv)$/i;

function withEnding(name: string, usual: string): string {
  return name.trim() + (ENDING.test(name.trim()) ? "" : usual);
}

function PathField({ name, onChange }: { name: string; onChange: (name: string) => void }) {
  return (
    <label class="field">
      Its path within the pack
      <input
        required
        pattern=".*\S.*"
        placeholder="guards.yaml"
        value={name}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function NewFile({ paths, onClose }: { paths: string[]; onClose: () => void }) {
  const [name, setName] = useState("");
  const submit = () => {
    const path = withEnding(name, ".yaml");
    if (!paths.includes(path)) create(path);
    openPlace.set({ file: path, line: 1, unsaved: true });
    onClose();
  };
  return (
    <Dialog
      title="New file"
      onClose={onClose}
      onSubmit={submit}
      buttons={<button class="primary">Create</button>}
    >
      <PathField name={name} onChange={setName} />
      <p class="hint">
        A script ends in <code>.txt</code>, and a sheet in <code>.csv</code> or <code>.tsv</code>.
        The pack reads them once they are listed under <code>scripts</code> or <code>sheets</code>.
      </p>
    </Dialog>
  );
}

interface FileProps {
  path: string;
  onClose: () => void;
}

export function RenameFile({ path, onClose }: FileProps) {
  const [name, setName] = useState(path);
  const { run, busy, error } = useAction(name);
  const submit = () =>
    run(async () => {
      const to = withEnding(name, ENDING.exec(path)?.[0] ?? "");
      if (to !== path) await moveFile(path, to);
      openPlace.set({ file: to, line: 0 });
      onClose();
    });
  return (
    <Dialog
      title={`Rename ${path}`}
      onClose={onClose}
      onSubmit={submit}
      buttons={
        <button class="primary" disabled={busy}>
          Rename
        </button>
      }
    >
      <PathField name={name} onChange={setName} />
      <p class="hint">The pack's lists of scripts and sheets follow it.</p>
      <Problem error={error} />
    </Dialog>
  );
}

export function DeleteFile({ path, onClose }: FileProps) {
  const { run, busy, error } = useAction(path);
  const submit = () =>
    run(async () => {
      await moveFile(path, null);
      openPlace.set(null);
      onClose();
    });
  return (
    <Dialog
      title={`Delete ${path}`}
      onClose={onClose}
      onSubmit={submit}
      buttons={
        <button class="primary" disabled={busy}>
          Delete
        </button>
      }
    >
      <p>
        This deletes it from the disk, and from the pack's lists of scripts and sheets. It cannot be
        undone.
      </p>
      <Problem error={error} />
    </Dialog>
  );
}
