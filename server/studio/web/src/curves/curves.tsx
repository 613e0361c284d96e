import { useState } from "preact/hooks";
import { POLL_MS } from "../live/live";
import { Empty, PlaceLink, Problem } from "../parts/basics";
import { List } from "../parts/list";
import type { Behavior, Explanation, Pack, Place, Shape } from "../routes";
import { firstSituation, situationFor } from "../sandbox/situation";
import { useAnswer } from "../server";
import { chosenBehavior, sandbox, showView, useKept, type ViewProps, watched } from "../state";
import { count, figure } from "../words";
import { PlotView } from "./plot";
import { CurveEditor, STRAIGHT } from "./shape_editor";
import { Adjuster, Wizard } from "./wizard";

const MOST_MARKS = 8;

/** How the watched NPC is weighing `behavior`, or else the sandbox's subject. */
function useWeighing(behavior: Behavior, { pack, status }: ViewProps) {
  const [watch] = useKept(watched);
  const playing = status.sessions.some(({ number }) => number === watch?.session);
  const live = useAnswer("watch", playing ? watch : null, { every: POLL_MS });
  const tried = useAnswer("sandbox", { situation: sandbox.value ?? firstSituation(pack) });
  const from = (source: string, explanation?: Explanation | null) => {
    const option = explanation?.options.find(({ name }) => name === behavior.name);
    if (!explanation || !option?.candidates.length) return undefined;
    return { source: `${explanation.archetype} ${explanation.id} ${source}`, option };
  };
  return (
    from("in the game", live.data?.explanation) ?? from("in the sandbox", tried.data?.explanation)
  );
}

interface CardProps {
  consideration: Behavior["considerations"][number];
  marks: number[];
  onAdjust: () => void;
}

function Card({ consideration: { input, ...shape }, marks, onAdjust }: CardProps) {
  const { data: plot, error } = useAnswer("plot", { shape, marks });
  const [mark] = plot?.marks ?? [];
  return (
    <article class="card">
      <div class="row">
        <code class="grow">{input}</code>
        <button aria-label={`Adjust ${input}`} onClick={onAdjust}>
          Adjust
        </button>
      </div>
      <Problem error={error} />
      <PlotView plot={plot} height={190} />
      <p class="row">
        <span class="grow hint">
          {plot?.preset || `its own ${shape.curve.type} curve`}
          {shape.wrap && ", wrapping round"}
        </span>
        {mark && (
          <b class="now">
            {figure(mark.input)} gives {mark.output.toFixed(2)}
          </b>
        )}
      </p>
    </article>
  );
}

function TryInSandbox({ behavior, pack }: { behavior: Behavior; pack: Pack }) {
  const user = pack.archetypes.find(({ behaviors }) => behaviors.includes(behavior.name));
  if (!user) return <>No archetype has this behavior yet.</>;
  const open = () => {
    sandbox.set(situationFor(user.name, pack));
    showView("sandbox");
  };
  return (
    <>
      To see its inputs marked, watch an NPC that weighs it under <a href="#live">Live</a>, or{" "}
      <button class="link" onClick={open}>
        start a sandbox with {user.name}
      </button>
      .
    </>
  );
}

function BehaviorCurves({ behavior, ...view }: ViewProps & { behavior: Behavior }) {
  const { pack, status } = view;
  const [editing, setEditing] = useState<number | "new" | null>(null);
  const [saved, setSaved] = useState<Place>();
  const weighing = useWeighing(behavior, view);
  const marksOf = (index: number) =>
    (weighing?.option.candidates ?? [])
      .slice(0, MOST_MARKS)
      .flatMap(({ considerations }) => considerations[index]?.input ?? []);
  const onClose = (place?: Place) => {
    setEditing(null);
    setSaved(place);
  };
  const edit = { pack, behavior, editable: status.editable, onClose };
  return (
    <div class="pane padded sheet">
      <div class="row">
        <h2>{behavior.name}</h2>
        <span class="grow">
          <PlaceLink place={behavior.place} />
        </span>
        <button class="primary" onClick={() => setEditing("new")}>
          Add a consideration
        </button>
      </div>
      <p>
        Its score is its weight, <b>{behavior.weight}</b>
        {behavior.considerations.length > 0 && ", scaled down by each curve"}
        {behavior.when && (
          <>
            , when <code>{behavior.when}</code>
          </>
        )}
        .
      </p>
      {saved && (
        <p class="done" role="status">
          Saved to <PlaceLink place={saved} />. Running games have it now.
        </p>
      )}
      {behavior.considerations.length === 0 ? (
        <Empty title="No considerations yet">
          <p>Add one to make its score rise and fall with a fact.</p>
        </Empty>
      ) : (
        <p class="hint">
          {weighing ? (
            <>
              <span class="now">●</span> marks the inputs of {weighing.source}
              {weighing.option.candidates.length > 1 &&
                ", for its best target; rings are for the others"}
              . It scores <b>{figure(weighing.option.candidates[0]?.score ?? 0)}</b>.
            </>
          ) : (
            <TryInSandbox behavior={behavior} pack={pack} />
          )}
        </p>
      )}
      <div class="cards">
        {behavior.considerations.map((consideration, index) => (
          <Card
            key={index}
            consideration={consideration}
            marks={marksOf(index)}
            onAdjust={() => setEditing(index)}
          />
        ))}
      </div>
      {editing === "new" && <Wizard {...edit} />}
      {typeof editing === "number" && (
        <Adjuster {...edit} index={editing} marks={marksOf(editing)} />
      )}
    </div>
  );
}

function Browser() {
  const [shape, setShape] = useState<Shape>({ low: 0, high: 1, wrap: false, curve: STRAIGHT });
  return (
    <div class="pane padded sheet">
      <h2>Find a curve</h2>
      <p class="hint">
        Write a preset's name as a consideration's <code>curve</code>, or choose a behavior and add
        one there.
      </p>
      <CurveEditor input="the input" shape={shape} marks={[]} onChange={setShape} />
    </div>
  );
}

const BROWSER = "\0presets";

export function Curves(view: ViewProps) {
  const [chosen, setChosen] = useKept(chosenBehavior);
  const { behaviors } = view.pack;
  const behavior =
    chosen === BROWSER
      ? undefined
      : (behaviors.find(({ name }) => name === chosen) ?? behaviors[0]);
  return (
    <main class="two">
      <aside class="pane">
        <h3 class="tools">Behaviors</h3>
        {behaviors.length === 0 && <p class="tools hint">This pack has none.</p>}
        <List
          label="Behaviors"
          items={behaviors}
          keyOf={({ name }) => name}
          chosen={behavior?.name}
          onChoose={setChosen}
        >
          {({ name, considerations: { length } }) => (
            <>
              <b>{name}</b>
              <small>{length > 0 && count(length, "curve")}</small>
            </>
          )}
        </List>
        <div class="tools">
          <button aria-pressed={!behavior} onClick={() => setChosen(BROWSER)}>
            Browse the presets
          </button>
        </div>
      </aside>
      {behavior ? (
        <BehaviorCurves key={behavior.name} behavior={behavior} {...view} />
      ) : (
        <Browser />
      )}
    </main>
  );
}
