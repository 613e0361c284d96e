import { useEffect, useState } from "preact/hooks";
import { DiagnosticList, Problem } from "../parts/basics";
import type { Routes } from "../routes";
import { type Answer, useAnswer } from "../server";
import { useKept } from "../state";
import { count } from "../words";
import { drafts, workingCopies } from "./working_copies";

const PAUSE_MS = 250;
const MOST_REPEATS_LISTED = 200;

type Check = Answer<Routes["check"][1]>;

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
  const { diagnostics = [], repeats = [] } = check.data ?? {};
  const errors = diagnostics.filter(({ level }) => level === "error").length;
  return (
    <section class="problems" aria-label="Problems">
      <h3 aria-live="polite">
        {!check.fresh
          ? "Checking"
          : diagnostics.length === 0
            ? "No problems"
            : `${count(errors, "error")}, ${count(diagnostics.length + repeats.length - errors, "warning")}`}
      </h3>
      <div class={check.fresh ? "" : "stale"}>
        <DiagnosticList diagnostics={diagnostics} unsaved />
        {repeats.length > 0 && (
          <details>
            <summary>{repeats.length.toLocaleString("en")} more like those</summary>
            <DiagnosticList diagnostics={repeats.slice(0, MOST_REPEATS_LISTED)} unsaved />
            {repeats.length > MOST_REPEATS_LISTED && (
              <p class="hint">The rest are marked in their files.</p>
            )}
          </details>
        )}
      </div>
    </section>
  );
}
