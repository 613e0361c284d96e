import { useId, useState } from "preact/hooks";
import { StagingNote } from "../live/hand_over";
import { Bar, Empty, NumberField, PlaceLink, Problem, Slider, Suggestions } from "../parts/basics";
import { Choice } from "../parts/choice";
import { FactLines, readFactLines, writeFactLines } from "../parts/fact_lines";
import { MapView, Zoom, zoomed } from "../parts/map";
import { overlayOf } from "../parts/overlay";
import { Speech } from "../parts/speech";
import { Timeline } from "../parts/timeline";
import { WhyNot } from "../parts/why_not";
import type { Id, Pack, Share, Situation } from "../routes";
import { useAnswer } from "../server";
import { useKept, type ViewProps } from "../state";
import { count, type NameOf, percent, sentence, valueText } from "../words";
import { ArchetypeOptions, Cast } from "./cast";
import { type SavedScenario, ScenarioDialog, useStillSaved } from "./scenario";
import { adjustScene, redoScene, replaceScene, scene, undoScene } from "./scene";
import {
  firstSituation,
  idOf,
  withChange,
  withEntity,
  withFacts,
  withoutChanges,
} from "./situation";

const TICKS_A_SECOND = 10;
const USUAL_FRAME = { left: -600, right: 600, bottom: -600, top: 600 };

function Odds({
  title,
  shares,
  seeds,
  none,
}: {
  title: string;
  shares: Share[];
  seeds: number;
  none: string;
}) {
  if (shares.length < 2) return null;
  return (
    <section aria-label={title}>
      <h3>
        {title} <small>over {count(seeds, "seed")}</small>
      </h3>
      {shares.map(({ name, share }) => (
        <p key={name} class="share">
          <span>{name || none}</span>
          <Bar share={share} />
          <span class="figure">{percent(share)}</span>
        </p>
      ))}
    </section>
  );
}

interface ControlsProps {
  pack: Pack;
  situation: Situation;
  onChange: (situation: Situation) => void;
}

function Controls({ pack, situation, onChange }: ControlsProps) {
  const concepts = useId();
  const [typed, setTyped] = useState("");
  const written = writeFactLines(situation.event);
  const eventText = writeFactLines(readFactLines(typed).facts) === written ? typed : written;
  const change = (part: Partial<Situation>) => onChange({ ...situation, ...part });
  return (
    <div class="toolbar controls">
      <label class="field">
        Archetype
        <select
          disabled={!!situation.start}
          value={situation.entities[0]?.archetype}
          onChange={(event) =>
            onChange(withEntity(situation, 1, { archetype: event.currentTarget.value }))
          }
        >
          <ArchetypeOptions pack={pack} />
        </select>
      </label>
      <div class="field grow">
        Seconds that pass
        <Slider
          label="Seconds that pass"
          {...{ from: 0, to: 20, step: 0.1, low: 0, high: 60 }}
          value={situation.ticks / TICKS_A_SECOND}
          onChange={(time) => change({ ticks: Math.round(time * TICKS_A_SECOND) })}
        />
      </div>
      <label class="field">
        Then raise
        <input
          list={concepts}
          size={14}
          placeholder="a concept"
          value={situation.concept}
          onInput={(event) => change({ concept: event.currentTarget.value.trim() })}
        />
        <Suggestions id={concepts} names={pack.concepts} />
      </label>
      {!situation.start && (
        <label class="field">
          Seed
          <NumberField
            label="Seed"
            whole
            low={0}
            high={2 ** 32 - 1}
            value={situation.seed}
            onChange={(seed) => change({ seed })}
          />
        </label>
      )}
      {situation.concept && (
        <FactLines
          label="The event's facts, or world.NAME for the world's"
          text={eventText}
          onChange={(text) => {
            setTyped(text);
            change({ event: readFactLines(text).facts });
          }}
        />
      )}
    </div>
  );
}

/** What "Try it" has changed. */
function LastChanges({ situation, nameOf }: { situation: Situation; nameOf: NameOf }) {
  return situation.changes?.map(({ id, name, value }) => (
    <p key={`${id} ${name}`} class="notice banner">
      In the last tick, {id === "0" ? "the world" : nameOf(id)}'s <code>{name}</code> becomes{" "}
      {valueText(value)}.{" "}
      <button class="link" onClick={() => replaceScene(withoutChanges(situation, id, [name]))}>
        Take it back
      </button>
    </p>
  ));
}

function Workbench({ pack, status }: ViewProps) {
  const [{ past, now, undone }] = useKept(scene);
  const situation = now ?? firstSituation(pack);
  const [picked, setChosen] = useState(1);
  const chosen = picked > situation.entities.length ? 1 : picked;
  const [zoom, setZoom] = useState(1);
  const [about, setAbout] = useState("");
  const [saving, setSaving] = useState(false);
  const [saved, setSaved] = useState<SavedScenario>();
  const stillSaved = useStillSaved(saved, situation);
  const { data, error } = useAnswer("sandbox", { situation, odds: true });
  const whyNot = useAnswer("sandboxWhyNot", about ? { situation, about } : null);

  const markers = situation.entities.map(({ archetype, facts: own }, index) => {
    const facts = { ...situation.start?.facts[index + 1], ...own };
    return {
      id: idOf(situation, index + 1),
      archetype,
      x: Number(facts.x ?? 0),
      y: Number(facts[pack.ground] ?? 0),
      alive: facts.alive !== false,
    };
  });
  const names = markers.map(({ archetype, id }) => `${archetype} ${id}`);
  const numberOf = (id: Id) => markers.findIndex((each) => each.id === id) + 1;
  const nameOf = (id: Id) => names[numberOf(id) - 1] ?? `entity ${id}`;
  const lastOrder = data?.timeline.findLast(({ order }) => order)?.order ?? undefined;
  const startOver = () => {
    replaceScene(null);
    setChosen(1);
    setAbout("");
    setZoom(1);
  };

  return (
    <main class="three sandbox">
      <Cast {...{ pack, situation, names, chosen }} onChoose={setChosen} />
      <div class="pane stage">
        <Controls pack={pack} situation={situation} onChange={adjustScene} />
        <LastChanges {...{ situation, nameOf }} />
        <MapView
          pack={pack}
          markers={markers}
          bounds={zoomed(now?.frame ?? USUAL_FRAME, zoom)}
          chosen={idOf(situation, chosen)}
          overlay={overlayOf(data?.explanation, lastOrder)}
          onChoose={(id) => setChosen(numberOf(id))}
          onMove={(id, x, y) =>
            adjustScene(withFacts(situation, numberOf(id), { x, [pack.ground]: y }))
          }
        />
        <div class="toolbar">
          <Zoom value={zoom} least={1 / 256} most={256} onChange={setZoom} />
          <span class="grow hint">Drag anyone about.</span>
          <button disabled={past.length === 0} onClick={undoScene}>
            Undo
          </button>
          <button disabled={undone.length === 0} onClick={redoScene}>
            Redo
          </button>
          <button onClick={startOver}>Start over</button>
          <button onClick={() => setSaving(true)}>Save as a scenario</button>
        </div>
        {saved && stillSaved && (
          <p class="done banner" role="status">
            Saved <PlaceLink place={{ file: saved.path, line: 1 }} />
          </p>
        )}
        {data && situation.ticks > 0 && (
          <Timeline
            self={idOf(situation, 1)}
            entries={data.timeline}
            now={data.explanation.time}
            nameOf={nameOf}
          />
        )}
      </div>
      <aside class="pane inspector">
        <Problem error={error} />
        <StagingNote situation={situation} />
        {data && (
          <>
            <p class="summary" role="status">
              {data.explanation.summary}
            </p>
            {data.notices.map((notice, index) => (
              <p key={index} class="notice">
                {sentence(notice)}
              </p>
            ))}
            <WhyNot
              {...{ pack, about, nameOf }}
              answer={whyNot}
              onAsk={setAbout}
              onTry={(change) => replaceScene(withChange(situation, change))}
            />
            {situation.concept && <Speech explanation={data.explanation} onWhyNot={setAbout} />}
            {data.odds && (
              <>
                <Odds
                  title="What it does"
                  shares={data.odds.orders}
                  seeds={data.odds.seeds}
                  none="nothing"
                />
                <Odds
                  title="Which rule answers"
                  shares={data.odds.rules}
                  seeds={data.odds.seeds}
                  none="silence"
                />
              </>
            )}
            <Choice explanation={data.explanation} nameOf={nameOf} onWhyNot={setAbout} />
            {!situation.concept && <Speech explanation={data.explanation} onWhyNot={setAbout} />}
          </>
        )}
      </aside>
      {saving && (
        <ScenarioDialog
          situation={situation}
          editable={status.editable}
          onClose={(made) => {
            setSaving(false);
            if (made) setSaved(made);
          }}
        />
      )}
    </main>
  );
}

export function Sandbox(props: ViewProps) {
  if (props.pack.archetypes.length > 0) return <Workbench {...props} />;
  return (
    <Empty title="This pack has no archetypes">
      <p>
        The sandbox puts NPCs in a situation, and <code>archetypes</code> define them. To try
        dialogue alone, use the query tester under <a href="#rules">Rules</a>.
      </p>
    </Empty>
  );
}
