// What looks wrong in a match, and its options and lines over time.
import { useEffect, useState } from "preact/hooks";
import { cursor, release, visit } from "../live/cursor";
import { MatchChoice, NoGames } from "../live/live";
import { GO_ON_MS } from "../live/moment";
import { Empty } from "../parts/basics";
import type { Charts, Id } from "../routes";
import { ask, type Refusal, useAction, useAnswer } from "../server";
import { Kept, outlastReload, useKept, type ViewProps } from "../state";
import { count, percent, seconds, sentence } from "../words";
import { ConceptCharts, OptionCharts } from "./charts";
import { Findings } from "./findings";
import type { GoTo } from "./strip";

const POLL_MS = 1000;

interface Held {
  name: string;
  run: Id;
}

/** The ticks that are counted. The server holds them, so that each moment can still be visited. */
const counted = new Kept<Held | null>(null);
outlastReload("counted", counted);

/** Once the server has let go of those ticks, the newest are counted instead. */
function useForgetting(error?: Refusal): void {
  useEffect(() => {
    if (error?.status === 404) counted.set(null);
  }, [error]);
}

function Pending({ title, text }: { title: string; text: string }) {
  return (
    <div class="pane">
      <Empty title={title}>
        <p role="status">{text}</p>
      </Empty>
    </div>
  );
}

/** Says what was counted, and whether that is still all there is. */
function Coverage({ match, charts }: { match: Held; charts: Charts }) {
  const { data: extent, error } = useAnswer("extent", match, { every: POLL_MS });
  useForgetting(error);
  const behind =
    extent && (extent.standing === "superseded" || extent.outrun || extent.last > charts.lastTick);
  return (
    <>
      <p class="hint" role="status">
        {charts.ticks > 0
          ? `${count(charts.ticks, "tick")}, from ${seconds(charts.from)} to ${seconds(charts.to)}.`
          : "There was no tick to count."}
        {behind && " There are newer ticks: count again to take them in."}
      </p>
      {charts.differs && (
        <p class="notice">
          This version of Wits decides otherwise than was recorded, so dropped lines are an
          estimate.
        </p>
      )}
    </>
  );
}

function Counted({ match }: { match: Held }) {
  const [working, setWorking] = useState(true);
  const { data, error } = useAnswer("stats", match, { every: working ? GO_ON_MS : undefined });
  const charts = data?.charts;
  useEffect(() => setWorking(!charts && !error), [charts, error]);
  useForgetting(error);
  if (!charts) {
    return error ? (
      <Pending title="It cannot be counted" text={`${sentence(error.message)}.`} />
    ) : (
      <Pending title="Counting" text={percent(data?.done ?? 0)} />
    );
  }
  const goTo: GoTo = (moment, whyNot) => visit(match, moment, whyNot);
  return (
    <div class="counted">
      <Findings findings={charts.findings} goTo={goTo} />
      <div class="pane inspector charts">
        <Coverage match={match} charts={charts} />
        <OptionCharts charts={charts} goTo={goTo} />
        <ConceptCharts charts={charts} goTo={goTo} />
      </div>
    </div>
  );
}

function MatchStats({ name, matches }: Pick<ViewProps["status"], "matches"> & { name: string }) {
  const [held] = useKept(counted);
  const { run, error } = useAction(name);
  const countAnew = () =>
    run(async () => {
      const anew = await ask("hold", { name });
      release(counted.value?.run);
      counted.set({ name, ...anew });
    });
  const listed = matches.some((each) => each.name === name);
  useEffect(() => {
    if (held?.name !== name) countAnew();
  }, [held, listed]);
  return (
    <main class="stats">
      <div class="toolbar">
        <MatchChoice name={name} matches={matches} />
        <button onClick={countAnew}>Count again</button>
      </div>
      {error ? (
        <Pending title="It cannot be counted" text={`${sentence(error.message)}.`} />
      ) : held?.name === name ? (
        <Counted key={held.run} match={held} />
      ) : (
        <Pending title="Counting" text={percent(0)} />
      )}
    </main>
  );
}

export function Stats({ status: { matches } }: ViewProps) {
  const [held] = useKept(counted);
  const [at] = useKept(cursor);
  const name = at.name ?? held?.name ?? matches[0]?.name;
  return name === undefined ? <NoGames /> : <MatchStats key={name} name={name} matches={matches} />;
}
