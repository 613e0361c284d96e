import { useEffect, useState } from "preact/hooks";
import { DiagnosticList, Problem } from "../parts/basics";
import type { Diagnostic } from "../routes";
import { type Answer, useAnswer } from "../server";
import { useKept } from "../state";
import { count } from "../words";
import { drafts, workingCopies } from "./working_copies";

const PAUSE_MS = 250;

type Check = Answer<{ diagnostics: Diagnostic[] }>;

/** Checks the pack with the unsaved edits, at each pause in typing and when `disk` changes. */
export function useCheck(editable: boolean, disk: unknown): Check {
  const [copies] = useKept(workingCopies);
  const [checked, setChecked] = useState(() => ({ copies, drafts: drafts() }));
  useEffect(() => {
    const timer = setTimeout(() => setChecked({ copies, drafts: drafts() }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [copies]);
  const check = useAnswer("check", editable ? { drafts: checked.drafts } : null, { when: disk });
  return { ...check, fresh: check.fresh && checked.copies === copies };
}

export function Problems({ check }: { check: Check }) {
  if (check.error) return <Problem error={check.error} banner />;
  const diagnostics = check.data?.diagnostics ?? [];
  const errors = diagnostics.filter(({ level }) => level === "error").length;
  return (
    <section class="problems" aria-label="Problems">
      <h3 aria-live="polite">
        {!check.fresh
          ? "Checking"
          : diagnostics.length === 0
            ? "No problems"
            : `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}`}
      </h3>
      <div class={check.fresh ? "" : "stale"}>
        <DiagnosticList diagnostics={diagnostics} />
      </div>
    </section>
  );
}
