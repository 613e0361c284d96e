import { useState } from "preact/hooks";
import { Dialog, Problem } from "../parts/basics";
import type { Routes, Situation } from "../routes";
import { ask, useAction, useAnswer } from "../server";

const POLL_MS = 2000;

export interface SavedScenario {
  situation: Situation;
  path: string;
  version: string;
}

/** Whether the file holds this situation, as it was saved. */
export function useStillSaved(saved: SavedScenario | undefined, situation: Situation): boolean {
  const sameScene = saved && JSON.stringify(saved.situation) === JSON.stringify(situation);
  const file = useAnswer("file", sameScene ? { path: saved.path } : null, { every: POLL_MS });
  return !!sameScene && file.data?.version === saved.version;
}

type ScenarioRoute = "scenario" | "momentScenario";

interface SaveProps<R extends ScenarioRoute> {
  /** What writes the scenario's text. */
  route: R;
  request: (name: string) => Routes[R][0];
  firstName: string;
  remark?: (answer: Routes[R][1]) => string | false;
  editable: boolean;
  onClose: (saved?: Omit<SavedScenario, "situation">) => void;
}

export function SaveDialog<R extends ScenarioRoute>(props: SaveProps<R>) {
  const { route, request, firstName, remark, editable, onClose } = props;
  const [name, setName] = useState(firstName);
  const scenario = useAnswer(route, request(name));
  const saving = useAction(name);
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_") ?? "scenario";
  const path = `tests/${stem}.yaml`;
  const save = () =>
    saving.run(async () => {
      const { text } = await ask(route, request(name));
      const { versions } = await ask("save", { drafts: [{ path, text, version: "" }] });
      onClose({ path, version: versions[path] ?? "" });
    });
  return (
    <Dialog
      title="Save as a scenario"
      onClose={() => onClose()}
      onSubmit={save}
      buttons={
        <button class="primary" disabled={!editable || saving.busy}>
          Save
        </button>
      }
    >
      <label class="field">
        What does it show?
        <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      <p class="hint">
        <code>wits test</code> will then tell you if an edit changes this outcome.{" "}
        {editable ? "It goes in " : "Saving needs --edit; you can copy the text into "}
        <code>{path}</code>. {scenario.data && remark?.(scenario.data)}
      </p>
      <Problem error={saving.error ?? scenario.error} />
      {!scenario.error && <pre tabIndex={0}>{scenario.data?.text}</pre>}
    </Dialog>
  );
}

interface ScenarioProps {
  situation: Situation;
  editable: boolean;
  onClose: (saved?: SavedScenario) => void;
}

export function ScenarioDialog({ situation, editable, onClose }: ScenarioProps) {
  return (
    <SaveDialog
      route="scenario"
      request={(name) => ({ situation, name })}
      firstName={`${situation.entities[0]?.archetype ?? ""} in the sandbox`}
      editable={editable}
      onClose={(saved) => onClose(saved && { ...saved, situation })}
    />
  );
}
