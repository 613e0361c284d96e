// What the wizard and Adjust share: a look at what an edit would write, and its saving.
import { saveBeside } from "../files/working_copies";
import { DiagnosticList } from "../parts/basics";
import type { ConsiderationEdit, Diagnostic, Routes } from "../routes";
import { type Answer, ask, useAction, useAnswer } from "../server";
import type { ViewProps } from "../state";
import { count } from "../words";
import type { Tuning } from "./tuning";

export type Written = Routes["consideration"][1];

export interface EditProps extends ViewProps {
  tuned: Tuning;
  onClose: (saved?: Written) => void;
}

/** Null is an edit that is not ready. */
export function useReview({ serving, onClose }: EditProps, edit: ConsiderationEdit | null) {
  const change = useAnswer("consideration", edit, { when: serving });
  const action = useAction(edit);
  const save = () =>
    action.run(async () => {
      if (!edit) return;
      // A warning is seen before it is saved.
      const { warnings } = await ask("consideration", edit);
      const shown = change.data?.warnings.map(({ message }) => message) ?? [];
      if (warnings.some(({ message }) => !shown.includes(message))) return;
      onClose(await saveBeside(() => ask("consideration", { ...edit, save: true })));
    });
  return { change, save, ...action, error: action.error ?? change.error };
}

export function Warnings({ title, warnings }: { title: string; warnings: Diagnostic[] }) {
  if (warnings.length === 0) return null;
  return (
    <section class="notice warnings" role="alert" aria-label="Warnings">
      <h3>
        {title} {count(warnings.length, "warning")}
      </h3>
      <DiagnosticList diagnostics={warnings} plain />
    </section>
  );
}

export function Change({ change, editable }: { change: Answer<Written>; editable: boolean }) {
  if (!change.data || change.error) return null;
  const { file, line, text, was, warnings } = change.data;
  return (
    <>
      <p class="hint">
        {!editable && "Saving needs --edit, but you can make the change by hand. "}
        {text ? "This goes into" : "This goes out of"} <code>{file}</code>, from line {line}:
      </p>
      <pre class={change.fresh ? "" : "stale"}>{text || <del>{was}</del>}</pre>
      <Warnings title="This adds" warnings={warnings} />
    </>
  );
}
