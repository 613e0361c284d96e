import { useEffect, useState } from "preact/hooks";
import { drafts, workingCopies } from "../files/working_copies";
import type { MatchRef, Moment, Status } from "../routes";
import { useAnswer } from "../server";
import { useKept } from "../state";
import { type NameOf, seconds, sentence } from "../words";
import { showTick } from "./cursor";
import { GO_ON_MS } from "./moment";

const POLL_MS = 2000;

interface WhatIfProps {
  match: MatchRef;
  moment: Moment;
  recording: boolean;
  status: Status;
  nameOf: NameOf;
}

/** Where unsaved edits, or for a recording those saved since, would first have made a difference. */
export function WhatIf({ match, moment, recording, status, nameOf }: WhatIfProps) {
  useKept(workingCopies);
  const edits = drafts().map(({ path, text }) => ({ path, text }));
  const unsaved = edits.length > 0;
  const wanted = unsaved || (recording && moment.pack.revision !== status.revision);
  const [working, setWorking] = useState(true);
  const { data, error } = useAnswer("whatIf", wanted ? { match, drafts: edits } : null, {
    every: working ? GO_ON_MS : POLL_MS,
  });
  useEffect(() => setWorking(data?.complete === false), [data]);
  if (!wanted) return null;

  const opening = unsaved ? "With your unsaved edits" : "With the pack as it is now";
  const found = data?.difference;
  return (
    <section class="what-if banner" aria-label="What an edit would change">
      {error && <p>{sentence(error.message)}.</p>}
      {!error && !data && <p>{opening}: playing the match again.</p>}
      {!error && data && !found && (
        <p>
          {opening}, no decision differs from {seconds(data.from)} to {seconds(data.to)}
          {data.complete ? "." : ". Playing on."}
        </p>
      )}
      {!error && found && (
        <>
          <p>
            {opening}, it first goes otherwise{" "}
            <button class="link" onClick={() => showTick(match, found.tick, found.id)}>
              at {seconds(found.time)}, for {nameOf(found.id)}
            </button>
            .{unsaved && data.otherPack && " It was played on another revision, which counts too."}
          </p>
          <dl>
            <dt>Was</dt>
            <dd title={found.was}>{found.was || "nothing new"}</dd>
            <dt>Would be</dt>
            <dd title={found.wouldBe}>{found.wouldBe || "nothing new"}</dd>
          </dl>
        </>
      )}
    </section>
  );
}
