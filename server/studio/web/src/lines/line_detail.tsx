import { useState } from "preact/hooks";
import { saveBeside } from "../files/working_copies";
import { DiagnosticList, PlaceLink, Problem } from "../parts/basics";
import { InGames } from "../parts/in_games";
import type { Routes } from "../routes";
import { ask, useAction, useAnswer } from "../server";
import { Kept, useKept } from "../state";

type Saved = Routes["cell"][1];

/** What is typed and not saved, and the value that it began from; by key and column. */
const typing = new Kept<ReadonlyMap<string, { seen: string; value: string }>>(new Map());

interface CellProps {
  lineKey: string;
  column: string;
  label: string;
  value: string;
  editable: boolean;
  /** Whether it is worth saving even as it is. */
  confirmable?: boolean;
  onSaved: (saved: Saved) => void;
}

function Cell({ lineKey, column, label, value, editable, confirmable, onSaved }: CellProps) {
  const [typed] = useKept(typing);
  const id = JSON.stringify([lineKey, column]);
  const edit = typed.get(id);
  const saving = useAction([id, edit]);
  const forget = () => typing.set(new Map([...typing.value].filter(([each]) => each !== id)));
  const save = (event: Event) => {
    event.preventDefault();
    saving.run(async () => {
      const request = { key: lineKey, column, ...(edit ?? { seen: value, value }) };
      const saved = await saveBeside(() => ask("cell", request));
      if (typing.value.get(id) === edit) forget();
      onSaved(saved);
    });
  };
  const type = (text: string) =>
    typing.set(new Map(typed).set(id, { seen: edit?.seen ?? value, value: text }));
  return (
    <form class="cell" onSubmit={save}>
      <label class="field">
        {label}
        <textarea
          rows={2}
          readOnly={!editable}
          value={edit?.value ?? value}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.shiftKey && !event.isComposing && edit) save(event);
          }}
        />
      </label>
      {editable && (edit ?? confirmable) && (
        <div class="row">
          <button class="primary" disabled={saving.busy}>
            {edit ? "Save" : "It still fits"}
          </button>
          {edit && (
            <button type="button" onClick={forget}>
              Discard
            </button>
          )}
        </div>
      )}
      <Problem error={saving.error} />
    </form>
  );
}

interface LineDetailProps {
  lineKey: string;
  editable: boolean;
  serving?: string;
  /** With the key that the line then has. */
  onSaved: (key: string) => void;
}

/** One line in all its languages. The cells of sheets can be edited. */
export function LineDetail({ lineKey, editable, serving, onSaved }: LineDetailProps) {
  const { data: line, error } = useAnswer("line", { key: lineKey });
  const [saved, setSaved] = useState<Saved>();
  const [typed] = useKept(typing);
  if (!line) return <Problem error={error} />;
  const cell = {
    lineKey: line.key,
    onSaved: (outcome: Saved) => {
      setSaved(outcome);
      onSaved(outcome.key);
    },
  };
  const unsaved = [...typed.keys()].some((id) => (JSON.parse(id) as string[])[0] === line.key);
  const own = { ...cell, editable: editable && line.inSheet };
  const facts = {
    Concept: line.concept,
    Rule: line.rule,
    When: line.when,
    Type: line.type,
    Audio: line.audio,
    Seconds: line.seconds,
  };
  return (
    <>
      <h2>{line.key}</h2>
      <p>
        <PlaceLink place={line.place} />
      </p>
      <dl>
        {Object.entries(facts).map(
          ([name, value]) =>
            value !== "" &&
            value !== null && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <Cell {...own} column="text" label="Text" value={line.text} />
      <Cell {...own} column="note" label="Note" value={line.note} />
      {line.translations.map(({ language, text, audio, madeFrom }) => (
        <div key={language}>
          <Cell
            {...cell}
            column={`text:${language}`}
            label={`In ${language}`}
            value={text}
            editable={editable}
            confirmable={madeFrom !== ""}
          />
          {madeFrom && <p class="notice">It was translated from: {madeFrom}</p>}
          {audio && <small>{audio}</small>}
        </div>
      ))}
      {saved?.key === line.key && saved.revision === serving && !unsaved && (
        <section class="problems" role="status">
          <p class="hint">
            Saved in {saved.file}. <InGames revision={saved.revision} />
          </p>
          <DiagnosticList diagnostics={saved.warnings} />
        </section>
      )}
      {!editable && (
        <p class="hint">To edit sheets here, start the server as: wits serve PACK --edit</p>
      )}
    </>
  );
}
