import { useEffect, useRef, useState } from "preact/hooks";
import { AmountText, Choices, NumberField, Problem, Slider } from "../parts/basics";
import type { AmountRange, Curve, Direction, Pace, Shape } from "../routes";
import { useAnswer } from "../server";
import { PlotView } from "./plot";

const DIRECTIONS: [Direction | null, string][] = [
  [null, "any"],
  ["rising", "more interesting"],
  ["falling", "less interesting"],
  ["fluctuating", "up and down"],
  ["flat", "no different"],
];

const PACES: Record<Pace, string> = {
  even: "steadily",
  "slow-then-fast": "slowly at first, then quickly",
  "fast-then-slow": "quickly at first, then slowly",
  "steep-middle": "mostly around the middle",
  "steep-ends": "mostly at the ends",
  dynamic: "in waves",
};

const PARAMETERS = [
  ["slope", "Slope", -4, 4],
  ["exponent", "Exponent", 0, 10],
  ["xshift", "Shift right", -1, 1],
  ["yshift", "Shift up", -1, 1],
] as const;

const WITH_EXPONENT = ["polynomial", "logistic", "normal"];

export const STRAIGHT: Curve = { type: "linear", slope: 1, exponent: 0, xshift: 0, yshift: 0 };

function Thumbnail({ samples }: { samples: number[] }) {
  const points = samples.map((y, index) => `${(index * 60) / (samples.length - 1)},${34 - 34 * y}`);
  return (
    <svg viewBox="-2 -2 64 38" aria-hidden="true">
      <polyline points={points.join(" ")} />
    </svg>
  );
}

interface EditorProps {
  /** The input's name. */
  input: string;
  shape: Shape;
  onChange: (shape: Shape) => void;
}

export function RangeEditor({ shape, onChange }: Omit<EditorProps, "input">) {
  return (
    <div class="row">
      <span>From</span>
      <NumberField label="From" value={shape.low} onChange={(low) => onChange({ ...shape, low })} />
      <span>to</span>
      <NumberField
        label="To"
        value={shape.high}
        onChange={(high) => onChange({ ...shape, high })}
      />
    </div>
  );
}

/** In place of the editor, whose numbers would replace an expression. */
export function VaryingRange({ bounds: [low, high] }: { bounds: AmountRange }) {
  return (
    <p class="hint">
      On this plot 0 stands for <AmountText amount={low} /> and 1 for <AmountText amount={high} />.
    </p>
  );
}

/** Finds a preset by two questions, then lets it be bent. `marks` are inputs to show. */
export function CurveEditor({ input, shape, marks, onChange }: EditorProps & { marks: number[] }) {
  const [direction, setDirection] = useState<Direction | null>(null);
  const [pace, setPace] = useState<Pace | null>(null);
  const { data: found, fresh } = useAnswer("presets", { direction, pace });
  const plot = useAnswer("plot", { shape, marks });
  const setCurve = (curve: Curve) => onChange({ ...shape, curve });
  // An answer takes effect at once, so the plot never contradicts it. It does so only once, as the
  // presets also arrive again with each new pack.
  const answered = useRef(false);
  const answer = (newDirection: Direction | null, newPace: Pace | null) => {
    answered.current = (newDirection ?? newPace) !== null;
    setDirection(newDirection);
    setPace(newPace);
  };
  useEffect(() => {
    if (!fresh || !found || !answered.current) return;
    answered.current = false;
    const { presets } = found;
    if (presets[0] && !presets.some(({ name }) => name === plot.data?.preset))
      setCurve(presets[0].curve);
  }, [found]);
  const paces = (found?.paces ?? []).map((each) => [each, PACES[each]] as const);
  return (
    <div class="curve-editor">
      <div>
        <h3>
          As <code>{input}</code> grows, the behavior gets
        </h3>
        <Choices
          label="Direction"
          choices={DIRECTIONS}
          value={direction}
          onChange={(chosen) => answer(chosen, null)}
        />
        <h3>How does it get there?</h3>
        <Choices<Pace | null>
          label="Pace"
          choices={[[null, "any"], ...paces]}
          value={pace}
          onChange={(chosen) => answer(direction, chosen)}
        />
        <div class="presets" role="radiogroup" aria-label="Presets">
          {found?.presets.map(({ name, description, curve, samples }) => (
            <label key={name}>
              <input
                type="radio"
                name="preset"
                checked={name === plot.data?.preset}
                onChange={() => setCurve(curve)}
              />
              <Thumbnail samples={samples} />
              <span>
                {description}
                <small>{name}</small>
              </span>
            </label>
          ))}
        </div>
      </div>
      <div>
        <h3>{plot.data?.preset || `Your own ${shape.curve.type} curve`}</h3>
        <Problem error={plot.error} />
        <PlotView plot={plot.data} height={190} />
        {PARAMETERS.filter(
          ([key]) => key !== "exponent" || WITH_EXPONENT.includes(shape.curve.type),
        ).map(([key, label, from, to]) => (
          <div key={key} class="fact">
            <span>{label}</span>
            <Slider
              {...{ label, from, to }}
              step={0.05}
              value={shape.curve[key]}
              onChange={(value) => setCurve({ ...shape.curve, [key]: value })}
            />
          </div>
        ))}
      </div>
    </div>
  );
}
