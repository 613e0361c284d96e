// Takes the tick that is shown to the sandbox, or saves it as a scenario.
import { useState } from "preact/hooks";
import { PlaceLink, Problem } from "../parts/basics";
import { boundsOf, zoomed } from "../parts/map";
import type { Axis, Facts, Id, MatchRef, Situation, Staging } from "../routes";
import { SaveDialog } from "../sandbox/scenario";
import { replaceScene } from "../sandbox/scene";
import { ask, useAction } from "../server";
import { Kept, showView, useKept } from "../state";
import { seconds } from "../words";
import { showTick } from "./cursor";

const ROOM_TO_DRAG = 0.9;

const staged = new Kept<(Staging & { situation: Situation }) | null>(null);

function situationOf(staging: Staging, ground: Axis) {
  const { entities, world, ticks, seed, concept, event, start } = staging;
  // The sandbox's ids are numbers.
  const numbered = (facts: Facts) =>
    Object.fromEntries(
      Object.entries(facts).map(([name, is]) => [name, Array.isArray(is) ? is.map(Number) : is]),
    );
  const places = (start?.facts.slice(1) ?? entities.map(({ facts }) => facts)).map((facts) => ({
    x: Number(facts.x ?? 0),
    y: Number(facts[ground] ?? 0),
  }));
  const bounds = boundsOf(places);
  const spread = bounds.right > bounds.left || bounds.top > bounds.bottom;
  return {
    entities: entities.map((each) => ({ ...each, facts: numbered(each.facts) })),
    ...{ world: numbered(world), ticks, seed, concept, event: numbered(event), start },
    frame: spread ? zoomed(bounds, ROOM_TO_DRAG) : undefined,
  };
}

/** For the sandbox: where its scene comes from. */
export function StagingNote({ situation }: { situation: Situation }) {
  const [from] = useKept(staged);
  const fresh = from && JSON.stringify(from.situation) === JSON.stringify(situation) ? from : null;
  if (situation.start) {
    return (
      <p class={fresh?.same === false ? "notice" : "done"} role="status">
        This scene starts from a tick of a match, with all that had happened in it.
        {fresh?.same === false && ` There it went otherwise: ${fresh.summary}`}
        {!!fresh?.leftOut && ` ${fresh.leftOut.toLocaleString("en")} far away are not shown.`}
      </p>
    );
  }
  return (
    fresh && (
      <p class={fresh.same ? "done" : "notice"} role="status">
        In the match: {fresh.summary} Here it is entity 1, and{" "}
        {fresh.same
          ? "does the same."
          : "does otherwise: the match is too large to start from, so the scene has only its facts."}
        {fresh.leftOut > 0 && ` ${fresh.leftOut.toLocaleString("en")} far from it were left out.`}
      </p>
    )
  );
}

interface HandOverProps {
  match: MatchRef;
  tick: number;
  time: number;
  id: Id;
  who: string;
  ground: Axis;
  editable: boolean;
}

export function HandOver({ match, tick, time, id, who, ground, editable }: HandOverProps) {
  const opening = useAction([match.name, tick]);
  const [saving, setSaving] = useState<{ tick: number; name: string }>();
  const [saved, setSaved] = useState<{ tick: number; path: string }>();
  const open = () =>
    opening.run(async () => {
      showTick(match, tick);
      const staging = await ask("staging", { match, tick, id, name: "" });
      const situation = situationOf(staging, ground);
      staged.set({ ...staging, situation });
      replaceScene(situation);
      showView("sandbox");
    });
  const save = () => {
    showTick(match, tick);
    setSaving({ tick, name: `${who} at ${seconds(time)}` });
  };
  return (
    <section class="hand-over">
      <div class="row">
        <button disabled={opening.busy} onClick={open}>
          Open in the sandbox
        </button>
        <button onClick={save}>Save as a scenario</button>
      </div>
      <Problem error={opening.error} />
      {saved?.tick === tick && (
        <p class="done" role="status">
          Saved <PlaceLink place={{ file: saved.path, line: 1 }} />
        </p>
      )}
      {saving && (
        <SaveDialog
          route="momentScenario"
          request={(name) => ({ match, tick: saving.tick, id, name })}
          firstName={saving.name}
          remark={({ whole }) =>
            whole && "No scene of facts gives this outcome, so it starts from the whole match."
          }
          editable={editable}
          onClose={(file) => {
            setSaving(undefined);
            if (file) setSaved({ tick: saving.tick, path: file.path });
          }}
        />
      )}
    </section>
  );
}
