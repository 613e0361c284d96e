import type {
  Candidate,
  Explanation,
  FactValue,
  Gate,
  Id,
  Joint,
  OptionTrace,
  Step,
} from "../routes";
import { chosenBehavior, showView } from "../state";
import { aimText, count, figure, type NameOf, percent, seconds, valueText } from "../words";
import { Bar, Holds } from "./basics";
import { type Asks, WhyNotButton } from "./why_not";

const MOST_TARGETS = 5;

interface Context extends Asks {
  /** Whom the explanation is about. */
  self: Id;
  nameOf: NameOf;
}

function readsText(reads: FactValue[], { self, nameOf }: Context): string {
  const whose = (id: Id) => (id === self || id === "0" ? "" : `${nameOf(id)}'s `);
  return reads
    .map(({ id, name, value }) => `${whose(id)}${name} is ${valueText(value)}`)
    .join(", ");
}

function GateRow({ gate, ...context }: { gate: Gate } & Context) {
  return (
    <li class="test">
      <Holds holds={gate.holds} />
      <span>
        {gate.kind !== "exit" && <i>{gate.kind} </i>}
        <code>{gate.text}</code>
        {gate.reads.length > 0 && <small>{readsText(gate.reads, context)}</small>}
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
  const { shortage } = candidate;
  const aim = aimText(candidate, context.nameOf);
  return (
    <ul class="candidate">
      {aim && (
        <li class="target" title={candidate.verdict}>
          <b>{aim}</b>
          {scored && <span class="figure">{figure(candidate.score)}</span>}
        </li>
      )}
      {candidate.gates.map((gate, index) => (
        <GateRow key={index} gate={gate} {...context} />
      ))}
      {candidate.amounts.map(({ kind, text, value, reads }) => (
        <li key={kind} class="test">
          <span>
            <i>{kind} </i>
            <code>{text}</code>
            {reads.length > 0 && <small>{readsText(reads, context)}</small>}
          </span>
          <span class="figure">{figure(value)}</span>
        </li>
      ))}
      {candidate.considerations.map(({ text, input, output, range }, index) => (
        <li key={index} class="consideration">
          <code title={text}>{text}</code>
          <small>
            {input === null ? "unknown" : figure(input)}
            {range && ` in ${range.map(figure).join(" to ")}`}
          </small>
          <Bar share={output} />
          <span class="figure">{output.toFixed(2)}</span>
        </li>
      ))}
      {shortage?.declined.map(({ id, reason }) => (
        <li key={id} class="test">
          <Holds holds={false} />
          <span>
            <i>role {shortage.role} </i>
            {context.nameOf(id)} {reason}
          </span>
        </li>
      ))}
      {!!shortage?.left_out && <li class="hint">{shortage.left_out} more declined.</li>}
    </ul>
  );
}

function StepSection({ step, ...context }: { step: Step } & Context) {
  return (
    <section aria-label="Step">
      <h3>
        Step {step.number} of {step.count}
        {step.seconds_left !== null && <small>at most {seconds(step.seconds_left)} more</small>}
      </h3>
      <p>
        <b>{step.job}</b>
        {aimText(step, context.nameOf)}
      </p>
      <ul class="candidate">
        {step.gates.map((gate, index) => (
          <GateRow key={index} gate={gate} {...context} />
        ))}
      </ul>
    </section>
  );
}

function JointSection({ joint, nameOf }: { joint: Joint; nameOf: NameOf }) {
  return (
    <section aria-label="Joint action">
      <h3>Joint action</h3>
      <p>
        {nameOf(joint.leader)} leads <b>{joint.option}</b>
      </p>
      {joint.partners.map((partner) => (
        <p key={partner.id}>
          {nameOf(partner.id)} does <b>{partner.option}</b>
          {aimText(partner, nameOf)}
        </p>
      ))}
    </section>
  );
}

function OptionRow({ option, top, ...context }: { option: OptionTrace; top: number } & Context) {
  const { name, candidates, chosen } = option;
  const scored = option.kind === "behavior" && !option.committed;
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
          {scored ? (
            <Bar share={top > 0 ? score / top : 0} strong={chosen} />
          ) : (
            <i>{option.kind}</i>
          )}
          <span class="figure">
            {scored ? figure(score) : option.share !== null && percent(option.share)}
          </span>
          <small>{option.verdict}</small>
        </summary>
        {candidates.slice(0, MOST_TARGETS).map((candidate, index) => (
          <CandidateRows key={index} candidate={candidate} scored={scored} {...context} />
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
  const { path, exits, options, step, joint } = explanation;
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
      {step && <StepSection step={step} {...context} />}
      {joint && <JointSection joint={joint} nameOf={rest.nameOf} />}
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
