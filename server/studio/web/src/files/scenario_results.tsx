import { Dialog, PlaceLink, Problem } from "../parts/basics";
import type { Draft, Routes } from "../routes";
import { useAnswer } from "../server";
import { count } from "../words";

function Results({ scenarios, unsaved }: Routes["test"][1] & { unsaved: boolean }) {
  if (scenarios.length === 0) {
    return <p>The pack has none yet. Set up a situation in the Sandbox, and save it as one.</p>;
  }
  const ran = scenarios.filter((each) => each.ran).length;
  const failed = scenarios.filter(({ failures }) => failures.length > 0);
  return (
    <>
      <p class={failed.length > 0 ? "problem" : "done"} role="status">
        {failed.length > 0
          ? `${failed.length} of ${ran} failed`
          : `${count(ran, "scenario")} passed`}
        {unsaved && " with your unsaved changes"}.
      </p>
      {ran < scenarios.length && (
        <p class="notice">
          Too long to run here: {count(scenarios.length - ran, "scenario")}. Use{" "}
          <code>wits test</code>.
        </p>
      )}
      {failed.flatMap(({ name, failures }) =>
        failures.map(({ place, message, explanation }, index) => (
          <section key={`${name} ${index}`}>
            <h3>
              {name} <PlaceLink place={{ ...place, unsaved: true }} />
            </h3>
            <p>{message}</p>
            {explanation && (
              <details>
                <summary>Why</summary>
                <pre>{explanation}</pre>
              </details>
            )}
          </section>
        )),
      )}
    </>
  );
}

/** Runs the pack's scenarios as if `drafts` were saved. */
export function ScenarioResults({ drafts, onClose }: { drafts: Draft[]; onClose: () => void }) {
  const { data, error, fresh } = useAnswer("test", { drafts });
  return (
    <Dialog title="Scenarios" onClose={onClose}>
      <Problem error={error} />
      {!error &&
        (data && fresh ? (
          <Results {...data} unsaved={drafts.length > 0} />
        ) : (
          <p class="hint">Running</p>
        ))}
    </Dialog>
  );
}
