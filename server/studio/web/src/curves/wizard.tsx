import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Dialog, Problem, Suggestions } from "../parts/basics";
import type { Pack, Shape } from "../routes";
import { usefulSpan } from "../sandbox/fact_control";
import { ask, useAnswer } from "../server";
import { PlotView } from "./plot";
import { Change, type EditProps, useReview } from "./review";
import { CurveEditor, RangeEditor } from "./shape_editor";
import { editOf, type Tuning, tuning } from "./tuning";

const STEPS = ["Input", "Range", "Curve", "Review"] as const;
const MOST_CHIPS = 40;
/** Save takes the place of Next, so it waits out a second click or a second Enter. */
const SAVE_DELAY_MS = 600;

interface Input {
  text: string;
  whose: string;
  /** As the fact declares it, or a guess. */
  span?: [number, number];
}

function inputsOf(pack: Pack, behavior: string): Input[] {
  const targeted = pack.behaviors.find(({ name }) => name === behavior)?.targeted;
  const facts = pack.facts.filter(
    ({ type, builtIn }) => !builtIn && (type === "number" || type === "bool"),
  );
  const named = (prefix: string, whose: string, ofWorld = false) =>
    facts
      .filter(({ world }) => world === ofWorld)
      .map((fact): Input => {
        const bounded = fact.type === "number" && fact.high !== null;
        return {
          text: prefix + fact.name,
          whose,
          span: bounded ? usefulSpan(fact, fact.initial) : undefined,
        };
      });
  const ofTarget: Input[] = [
    { text: "target.distance", whose: "Its target's", span: [0, 1000] },
    ...named("target.", "Its target's"),
  ];
  return [
    ...named("", "Its own"),
    ...(targeted ? ofTarget : []),
    ...named("world.", "The world's", true),
  ];
}

/** For the mouse. The keyboard has the same list in the field above. */
function InputChips({ inputs, onChoose }: { inputs: Input[]; onChoose: (text: string) => void }) {
  return [...new Set(inputs.map(({ whose }) => whose))].map((owner) => (
    <div key={owner} class="field">
      {owner}
      <div class="choices">
        {inputs
          .filter(({ whose }) => whose === owner)
          .slice(0, MOST_CHIPS)
          .map(({ text }) => (
            <button
              key={text}
              type="button"
              tabIndex={-1}
              title={text}
              onClick={() => onChoose(text)}
            >
              {text.split(".").at(-1)}
            </button>
          ))}
      </div>
    </div>
  ));
}

/** Whether `condition` has held for `milliseconds`. */
function useHeld(condition: boolean, milliseconds: number): boolean {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    setHeld(false);
    if (!condition) return;
    const timer = setTimeout(() => setHeld(true), milliseconds);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && held;
}

function tune(change: Partial<Tuning>): void {
  if (tuning.value) tuning.set({ ...tuning.value, ...change });
}

/** Walks from an input, through its range and curve, to a consideration in the pack. */
export function Wizard(props: EditProps) {
  const { pack, status, tuned, onClose } = props;
  const { behavior, step, input, shape } = tuned;
  const { editable } = status;
  const setShape = (next: Shape) => tune({ shape: next });
  const edit = editOf(tuned);
  const { change, save, run, error } = useReview(props, input.trim() ? edit : null);
  const last = step === STEPS.length - 1;
  const plot = useAnswer("plot", last ? { shape, marks: [] } : null);
  const reviewed = useHeld(last, SAVE_DELAY_MS);
  const inputs = inputsOf(pack, behavior);
  const suggestions = useId();
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const form = body.current?.closest("form");
    (body.current?.querySelector("input") ?? form?.querySelector<HTMLElement>(".primary"))?.focus();
  }, [step, reviewed]);

  const spanOf = (text: string) => inputs.find((each) => each.text === text.trim())?.span ?? [0, 1];
  const choose = (text: string) => {
    const [low, high] = spanOf(text);
    const rangeIsOwn = spanOf(input).join() !== [shape.low, shape.high].join();
    tune({ input: text, shape: rangeIsOwn ? shape : { ...shape, low, high } });
  };
  const next = () =>
    run(async () => {
      await ask("consideration", edit);
      tune({ step: step + 1 });
    });

  return (
    <Dialog
      title={`Add a consideration to ${behavior}`}
      onClose={() => onClose()}
      onSubmit={last ? save : next}
      buttons={
        <>
          <button type="button" disabled={step === 0} onClick={() => tune({ step: step - 1 })}>
            Back
          </button>
          <button class="primary" disabled={!input.trim() || (last && !(editable && reviewed))}>
            {last ? "Save" : "Next"}
          </button>
        </>
      }
    >
      <ol class="steps">
        {STEPS.map((name, index) => (
          <li key={name} aria-current={index === step && "step"}>
            {name}
          </li>
        ))}
      </ol>
      <div ref={body} class="step">
        {STEPS[step] === "Input" && (
          <>
            <label class="field">
              <h3>What should it pay attention to?</h3>
              <input
                list={suggestions}
                spellcheck={false}
                placeholder="A fact, or an expression that gives a number"
                value={input}
                onInput={(event) => choose(event.currentTarget.value)}
              />
              <Suggestions id={suggestions} names={inputs.map(({ text }) => text)} />
            </label>
            <Problem error={change.error} />
            <InputChips inputs={inputs} onChoose={choose} />
          </>
        )}
        {STEPS[step] === "Range" && (
          <>
            <h3>
              Between which values does <code>{input}</code> matter?
            </h3>
            <RangeEditor shape={shape} onChange={setShape} />
            <p class="hint">
              Anything lower counts as the first, and anything higher as the second. For a yes-or-no
              fact or a fraction, keep 0 to 1.
            </p>
            <Problem error={change.error} />
          </>
        )}
        {STEPS[step] === "Curve" && (
          <CurveEditor input={input} shape={shape} marks={[]} onChange={setShape} />
        )}
        {last && (
          <>
            <h3>
              How <code>{input}</code> will scale the score of {behavior}
            </h3>
            <PlotView plot={plot.data} height={200} />
            <Change change={change} editable={editable} />
          </>
        )}
        {step > 1 && <Problem error={error} />}
      </div>
    </Dialog>
  );
}
