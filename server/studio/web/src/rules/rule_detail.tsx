import { useEffect, useRef } from "preact/hooks";
import { PlaceLink, Problem } from "../parts/basics";
import { writeFactLines } from "../parts/fact_lines";
import type { Rule, RuleId, Value } from "../routes";
import { useAnswer } from "../server";
import { query } from "./tester";

/** Of two values for one fact, the rule's own comes before that of a part. */
function test(rule: Rule): void {
  const facts = new Map<string, [string, Value]>();
  for (const { key, example } of rule.criteria.toSorted((a, b) => a.depth - b.depth)) {
    const name = key.toLowerCase();
    if (example !== null && !facts.has(name)) facts.set(name, [key, example]);
  }
  const concept = rule.concept || String(facts.get("concept")?.[1] ?? "");
  facts.delete("concept");
  query.set({ ...query.value, concept, facts: writeFactLines(Object.fromEntries(facts.values())) });
}

export function RuleDetail({ id, search }: { id: RuleId; search: string }) {
  const { data: rule, error } = useAnswer("rule", { id, search });
  const lines = useRef<HTMLDivElement>(null);
  useEffect(() => {
    lines.current?.querySelector(".found")?.scrollIntoView({ block: "nearest" });
  }, [rule]);
  if (!rule || error) return <Problem error={error} banner />;
  return (
    <section class="rule" aria-label="Rule">
      <div class="row">
        <h2>{rule.name}</h2>
        <span class="grow">
          <PlaceLink place={rule.place} />
        </span>
        <button onClick={() => test(rule)}>Test this rule</button>
      </div>
      <div class="halves">
        <div tabIndex={0}>
          <h3>When</h3>
          {rule.criteria.map(({ name, test, required, depth }, place) => (
            <p key={place} style={{ marginLeft: `${Math.min(depth, 6) * 14}px` }}>
              <code>{test}</code>{" "}
              <small>
                {[name, !required && depth === 0 && "optional"].filter(Boolean).join(", ")}
              </small>
            </p>
          ))}
        </div>
        <div ref={lines} tabIndex={0}>
          <h3>It says one of</h3>
          {rule.lines.map(({ type, text, key, note, then, found }, place) => (
            <p key={place} class={found ? "found" : undefined}>
              {text}{" "}
              <small>{[note, key, type, then && `then ${then}`].filter(Boolean).join(", ")}</small>
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}
