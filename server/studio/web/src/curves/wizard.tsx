import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Dialog, Problem, Suggestions } from "../parts/basics";
import type { Behavior, ConsiderationEdit, Pack, Place, Routes, Shape } from "../routes";
import { usefulSpan } from "../sandbox/fact_control";
import { type Answer, ask, useAction, useAnswer } from "../server";
import { PlotView } from "./plot";
import { CurveEditor, RangeEditor, STRAIGHT } from "./shape_editor";

const STEPS = ["Input", "Range", "Curve", "Review"] as const;
const MOST_CHIPS = 40;
const PLAIN: Shape = { low: 0, high: 1, wrap: false, curve: STRAIGHT };

export interface EditProps {
  pack: Pack;
  behavior: Behavior;
  editable: boolean;
  onClose: (saved?: Place) => void;
}

interface Input {
  text: string;
  whose: string;
  /** As the fact declares it, or a guess. */
  span?: [number, number];
}

function inputsOf(pack: Pack, { targeted }: Behavior): Input[] {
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

function useSave({ onClose }: EditProps, edit: ConsiderationEdit) {
  const { run, ...state } = useAction();
  const save = () => run(async () => onClose(await ask("consideration", { ...edit, save: true })));
  return { save, run, ...state };
}

function Change({
  change,
  editable,
}: {
  change: Answer<Routes["consideration"][1]>;
  editable: boolean;
}) {
  if (!change.data || change.error) return null;
  const { file, line, text } = change.data;
  return (
    <>
      <p class="hint">
        {editable ? "Saving writes" : "Saving needs --edit. You can copy"} this into{" "}
        <code>{file}</code>, from line {line}
        {editable ? ", and running games take it at once:" : ":"}
      </p>
      <pre>{text}</pre>
    </>
  );
}

/** Walks from an input, through its range and curve, to a consideration in the pack. */
export function Wizard(props: EditProps) {
  const { pack, behavior, editable, onClose } = props;
  const [step, setStep] = useState(0);
  const [input, setInput] = useState("");
  const [shape, setShape] = useState(PLAIN);
  const edit = { behavior: behavior.name, input, shape, revision: pack.revision };
  const change = useAnswer("consideration", input.trim() ? edit : null);
  const plot = useAnswer("plot", STEPS[step] === "Review" ? { shape, marks: [] } : null);
  const saving = useSave(props, edit);
  const inputs = inputsOf(pack, behavior);
  const suggestions = useId();
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const form = body.current?.closest("form");
    (body.current?.querySelector("input") ?? form?.querySelector<HTMLElement>(".primary"))?.focus();
  }, [step]);

  const choose = (text: string) => {
    const [low, high] = inputs.find((each) => each.text === text.trim())?.span ?? [0, 1];
    setInput(text);
    setShape({ ...shape, low, high });
  };
  const last = step === STEPS.length - 1;
  const next = () =>
    saving.run(async () => {
      await ask("consideration", edit);
      setStep(step + 1);
    });

  return (
    <Dialog
      title={`Add a consideration to ${behavior.name}`}
      onClose={() => onClose()}
      onSubmit={last ? saving.save : next}
      buttons={
        <>
          <button type="button" disabled={step === 0} onClick={() => setStep(step - 1)}>
            Back
          </button>
          <button class="primary" disabled={!input.trim() || (last && !editable)}>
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
              How <code>{input}</code> will scale the score of {behavior.name}
            </h3>
            <PlotView plot={plot.data} height={200} />
            <Change change={change} editable={editable} />
          </>
        )}
        {step > 1 && <Problem error={saving.error ?? change.error} />}
      </div>
    </Dialog>
  );
}

/** Gives a consideration a new range or curve. */
export function Adjuster(props: EditProps & { index: number; marks: number[] }) {
  const { pack, behavior, editable, index, marks, onClose } = props;
  const [{ input, revision, ...first }] = useState({
    ...PLAIN,
    input: "",
    ...behavior.considerations[index],
    revision: pack.revision,
  });
  const [shape, setShape] = useState<Shape>(first);
  const edit = { behavior: behavior.name, index, shape, revision };
  const changed = JSON.stringify(shape) !== JSON.stringify(first);
  const change = useAnswer("consideration", changed ? edit : null);
  const saving = useSave(props, edit);
  return (
    <Dialog
      title={`Adjust ${input}`}
      onClose={() => onClose()}
      onSubmit={saving.save}
      buttons={
        <button class="primary" disabled={!changed || !editable || saving.busy}>
          Save
        </button>
      }
    >
      <RangeEditor shape={shape} onChange={setShape} />
      <CurveEditor input={input} shape={shape} marks={marks} onChange={setShape} />
      <Problem error={saving.error ?? change.error} />
      <Change change={change} editable={editable} />
    </Dialog>
  );
}
