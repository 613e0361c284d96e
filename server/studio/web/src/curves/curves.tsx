import { useState } from "preact/hooks";
import { cursor } from "../live/cursor";
import { useMoment } from "../live/moment";
import { AmountText, Empty, PlaceLink, Problem } from "../parts/basics";
import { InGames } from "../parts/in_games";
import { List } from "../parts/list";
import type { Behavior, Explanation, Pack, Shape } from "../routes";
import { replaceScene, scene } from "../sandbox/scene";
import { firstSituation, situationFor } from "../sandbox/situation";
import { useAnswer } from "../server";
import { chosenBehavior, showView, useKept, type ViewProps } from "../state";
import { count, figure, seconds } from "../words";
import { Adjuster } from "./adjuster";
import { PlotView } from "./plot";
import { Remover } from "./remover";
import { Warnings, type Written } from "./review";
import { CurveEditor, STRAIGHT, VaryingRange } from "./shape_editor";
import { rebased, startTuning, tuning } from "./tuning";
import { Wizard } from "./wizard";

const MOST_MARKS = 8;

/** How the watched NPC is weighing `behavior`, or else the sandbox's subject. */
function useWeighing(behavior: string | undefined, { pack }: ViewProps) {
  const [watched] = useKept(cursor);
  const { moment, extent } = useMoment(behavior && watched.id ? watched : {});
  const held = moment && (watched.tick !== undefined || extent?.standing !== "newest");
  const game = held ? `in the game at ${seconds(moment.time)}` : "in the game";
  const situation = scene.value.now ?? firstSituation(pack);
  const tried = useAnswer("sandbox", behavior ? { situation } : null);
  const from = (source: string, explanation?: Explanation | null) => {
    const option = explanation?.options.find(({ name }) => name === behavior);
    if (!explanation || !option?.candidates.length) return undefined;
    return { source: `${explanation.archetype} ${explanation.id} ${source}`, option };
  };
  return from(game, moment?.explanation) ?? from("in the sandbox", tried.data?.explanation);
}

type Weighing = ReturnType<typeof useWeighing>;

/** Where a range varies, a mark is the input's share of it. */
function marksOf(weighing: Weighing, index: number, behavior?: Behavior): number[] {
  const varies = !!behavior?.considerations[index]?.bounds;
  return (weighing?.option.candidates ?? []).slice(0, MOST_MARKS).flatMap(({ considerations }) => {
    const { input = null, range } = considerations[index] ?? {};
    if (input === null || !varies) return input ?? [];
    return range && range[0] !== range[1] ? (input - range[0]) / (range[1] - range[0]) : [];
  });
}

interface CardProps {
  consideration: Behavior["considerations"][number];
  marks: number[];
  onAdjust: () => void;
  onRemove: () => void;
}

function Card({
  consideration: { input, bounds, ...shape },
  marks,
  onAdjust,
  onRemove,
}: CardProps) {
  const { data: plot, error } = useAnswer("plot", { shape, marks });
  const [mark] = plot?.marks ?? [];
  return (
    <article class="card">
      <div class="row">
        <code class="grow">{input}</code>
        <button aria-label={`Adjust ${input}`} onClick={onAdjust}>
          Adjust
        </button>
        <button aria-label={`Remove ${input}`} onClick={onRemove}>
          Remove
        </button>
      </div>
      <Problem error={error} />
      <PlotView plot={plot} height={190} />
      {bounds && <VaryingRange bounds={bounds} />}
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
    replaceScene(situationFor(user.name, pack));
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

interface BehaviorProps {
  pack: Pack;
  behavior: Behavior;
  weighing: Weighing;
  /** The last edit of it, while that is what games have. */
  saved?: Written;
}

function BehaviorCurves({ pack, behavior, weighing, saved }: BehaviorProps) {
  return (
    <div class="pane padded sheet">
      <div class="row">
        <h2>{behavior.name}</h2>
        <span class="grow">
          <PlaceLink place={behavior.place} />
        </span>
        <button class="primary" onClick={() => startTuning(behavior)}>
          Add a consideration
        </button>
      </div>
      <p>
        Its score is its weight,{" "}
        <b>
          <AmountText amount={behavior.weight} />
        </b>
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
          Saved to <PlaceLink place={saved} />. <InGames revision={saved.revision} />
        </p>
      )}
      <Warnings title="It added" warnings={saved?.warnings ?? []} />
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
            marks={marksOf(weighing, index, behavior)}
            onAdjust={() => startTuning(behavior, index)}
            onRemove={() => startTuning(behavior, index, true)}
          />
        ))}
      </div>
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
  const weighing = useWeighing(behavior?.name, view);
  const [begun] = useKept(tuning);
  const tuned =
    begun &&
    rebased(
      begun,
      behaviors.find(({ name }) => name === begun.behavior),
    );
  const [last, setLast] = useState<Written & { behavior: string }>();
  const saved =
    last?.revision === view.serving && last?.behavior === behavior?.name ? last : undefined;
  const onClose = (written?: Written) => {
    if (written && begun) {
      setLast({ ...written, behavior: begun.behavior });
      setChosen(begun.behavior);
    }
    tuning.set(null);
  };
  const markedIndex = tuned?.behavior === behavior?.name ? tuned?.seen?.index : undefined;
  const marks = markedIndex === undefined ? [] : marksOf(weighing, markedIndex, behavior);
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
        <BehaviorCurves key={behavior.name} pack={view.pack} {...{ behavior, weighing, saved }} />
      ) : (
        <Browser />
      )}
      {tuned &&
        (begun.removing ? (
          <Remover {...view} {...{ tuned, onClose }} />
        ) : begun.seen ? (
          <Adjuster {...view} {...{ tuned, marks, onClose }} />
        ) : (
          <Wizard {...view} {...{ tuned, onClose }} />
        ))}
    </main>
  );
}
