import type { Candidate, Explanation, Gate, Id, OptionTrace } from "../routes";
import { chosenBehavior, showView } from "../state";
import { count, figure, type NameOf, percent, valueText } from "../words";
import { Bar, Holds } from "./basics";
import { type Asks, WhyNotButton } from "./why_not";

const MOST_TARGETS = 5;

interface Context extends Asks {
  /** Whom the explanation is about. */
  self: Id;
  nameOf: NameOf;
}

/** What the NPC is aimed at, as far as this tick tells. */
export function aimOf(explanation?: Explanation | null): [Id, Id] | undefined {
  const running = explanation?.options.find((option) => option.chosen)?.candidates[0];
  const target = (explanation?.order ?? running)?.target;
  return explanation && target ? [explanation.id, target] : undefined;
}

function GateRow({ gate, self, nameOf }: { gate: Gate } & Context) {
  const reads = gate.reads.map(
    ({ id, name, value }) =>
      `${id === self || id === "0" ? "" : `${nameOf(id)}'s `}${name} is ${valueText(value)}`,
  );
  return (
    <li class="test">
      <Holds holds={gate.holds} />
      <span>
        {gate.kind !== "exit" && <i>{gate.kind} </i>}
        <code>{gate.text}</code>
        {reads.length > 0 && <small>{reads.join(", ")}</small>}
        {gate.verdict && <small>{gate.verdict}</small>}
      </span>
    </li>
  );
}

function CandidateRows({
  candidate,
  scored,
  ...context
}: { candidate: Candidate; scored: boolean } & Context) {
  return (
    <ul class="candidate">
      {candidate.target !== "0" && (
        <li class="target" title={candidate.verdict}>
          <b>→ {context.nameOf(candidate.target)}</b>
          {scored && <span class="figure">{figure(candidate.score)}</span>}
        </li>
      )}
      {candidate.gates.map((gate, index) => (
        <GateRow key={index} gate={gate} {...context} />
      ))}
      {candidate.considerations.map(({ text, input, output }, index) => (
        <li key={index} class="consideration">
          <code title={text}>{text}</code>
          <small>{input === null ? "unknown" : figure(input)}</small>
          <Bar share={output} />
          <span class="figure">{output.toFixed(2)}</span>
        </li>
      ))}
    </ul>
  );
}

function OptionRow({ option, top, ...context }: { option: OptionTrace; top: number } & Context) {
  const { name, candidates, chosen } = option;
  const scored = option.kind === "behavior";
  const score = candidates[0]?.score ?? 0;
  const hasCurves = candidates.some((each) => each.considerations.length > 0);
  const showCurves = () => {
    chosenBehavior.set(name);
    showView("curves");
  };
  return (
    <div class={chosen ? "rival chosen" : "rival"}>
      <details open={chosen}>
        <summary>
          <b>{name}</b>
          {scored ? <Bar share={top > 0 ? score / top : 0} strong={chosen} /> : <i>tactic</i>}
          <span class="figure">
            {scored ? figure(score) : option.share !== null && percent(option.share)}
          </span>
          <small>{option.verdict}</small>
        </summary>
        {candidates.slice(0, MOST_TARGETS).map((candidate) => (
          <CandidateRows
            key={candidate.target}
            candidate={candidate}
            scored={scored}
            {...context}
          />
        ))}
        <p class="row hint">
          Priority {option.priority}.
          {candidates.length > MOST_TARGETS &&
            ` ${count(candidates.length - MOST_TARGETS, "more target")}.`}
          {hasCurves && (
            <button class="link" onClick={showCurves}>
              Show its curves
            </button>
          )}
        </p>
      </details>
      {!chosen && <WhyNotButton name={name} onWhyNot={context.onWhyNot} />}
    </div>
  );
}

/** An NPC's way through its brain, and how its options fared. */
export function Choice({
  explanation,
  ...rest
}: { explanation: Explanation } & Omit<Context, "self">) {
  const { path, exits, options } = explanation;
  const context = { ...rest, self: explanation.id };
  const top = Math.max(...options.map((option) => option.candidates[0]?.score ?? 0));
  return (
    <>
      {path.length > 0 && (
        <section aria-label="State">
          <h3>State</h3>
          <p class="path">
            {path.map(({ name, because }, index) => (
              <span key={index} class="tag" title={because}>
                {name}
              </span>
            ))}
          </p>
          {path.length > 1 && path.at(-1)?.because !== "otherwise" && (
            <p class="hint">
              Because <code>{path.at(-1)?.because}</code>
            </p>
          )}
          {exits.length > 0 && (
            <details open={options.length === 0}>
              <summary class="hint">Exits of {path[0]?.name}</summary>
              <ul class="candidate">
                {exits.map((gate, index) => (
                  <GateRow key={index} gate={gate} {...context} />
                ))}
              </ul>
            </details>
          )}
        </section>
      )}
      {options.length > 0 && (
        <section aria-label="Options">
          <h3>Options</h3>
          {options.map((option) => (
            <OptionRow key={option.name} option={option} top={top} {...context} />
          ))}
        </section>
      )}
    </>
  );
}
