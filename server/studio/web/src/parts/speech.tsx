import type { Explanation, RuleTrace } from "../routes";
import { figure, sameName, seconds, sentence, valueText } from "../words";
import { Bar, Holds } from "./basics";
import { type Asks, WhyNotButton } from "./why_not";

function RuleRow({ rule, top, onWhyNot }: { rule: RuleTrace; top: number } & Asks) {
  return (
    <div class={rule.chosen ? "rival chosen" : "rival"}>
      <details open={rule.chosen}>
        <summary>
          <b title={rule.name}>{rule.name}</b>
          <Bar share={top > 0 ? Math.max(rule.score, 0) / top : 0} strong={rule.chosen} />
          <span class="figure">{figure(rule.score)}</span>
          <small>{rule.verdict}</small>
        </summary>
        <ul class="candidate">
          {rule.criteria.map(({ test, seen, matches, required, points, reads }, index) => (
            <li key={index} class="test">
              <Holds holds={matches} />
              <span>
                <code>{test}</code>
                {!required && <i> optional</i>}
                {seen !== null && !matches && <small>it is {valueText(seen)}</small>}
                {reads.length > 1 && (
                  <small>
                    {reads.map(({ name, value }) => `${name} is ${valueText(value)}`).join(", ")}
                  </small>
                )}
              </span>
              {matches && <span class="figure">+{figure(points)}</span>}
            </li>
          ))}
        </ul>
      </details>
      {!rule.chosen && <WhyNotButton name={rule.name} onWhyNot={onWhyNot} />}
    </div>
  );
}

/** The concepts that an entity was asked to speak, and how the rules fared. */
export function Speech({ explanation, onWhyNot }: { explanation: Explanation } & Asks) {
  return explanation.queries.map(({ concept, verdict, waited, cuts, rules }, index) => {
    const top = Math.max(...rules.map((rule) => rule.score));
    const said = explanation.lines.filter((line) => sameName(line.concept, concept));
    return (
      <section key={index} aria-label="Speech">
        <h3>
          Asked <code>{concept}</code>
          <small>at {seconds(explanation.time)}</small>
        </h3>
        {said.map((line, place) => (
          <blockquote key={place}>{line.text}</blockquote>
        ))}
        {said.length === 0 && <p class="hint">Says nothing: {verdict}.</p>}
        {said.length > 0 && (waited > 0 || cuts > 0) && <p class="hint">{sentence(verdict)}.</p>}
        {rules.map((rule, place) => (
          <RuleRow key={`${place} ${rule.name}`} rule={rule} top={top} onWhyNot={onWhyNot} />
        ))}
      </section>
    );
  });
}
