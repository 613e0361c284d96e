import { useId, useState } from "preact/hooks";
import { Problem, Suggestions } from "../parts/basics";
import { Speech } from "../parts/speech";
import { FactLines, readFactLines } from "../parts/fact_lines";
import { WhyNot } from "../parts/why_not";
import type { Pack, Situation, Value } from "../routes";
import { ArchetypeOptions } from "../sandbox/cast";
import { useAnswer } from "../server";
import { Kept, useKept } from "../state";
import { sameName, sentence } from "../words";

const WORLD = "world.";

interface Query {
  concept: string;
  facts: string;
  archetype?: string;
}

export const query = new Kept<Query>({ concept: "", facts: "" });

/** A fact that a game would send goes to the speaker or the world; any other, with the event. */
function situationOf({ concept, facts: text, archetype }: Query, pack: Pack): Situation {
  const speaker: [string, Value][] = [];
  const world: [string, Value][] = [];
  const event: [string, Value][] = [];
  for (const [key, written] of Object.entries(readFactLines(text).facts)) {
    const ofWorld = key.toLowerCase().startsWith(WORLD);
    const name = ofWorld ? key.slice(WORLD.length) : key;
    const fact = pack.facts.find(
      (each) => each.sent && each.world === ofWorld && sameName(each.name, name),
    );
    // Scripts write a bool as 1 or 0.
    const value = fact?.type === "bool" && typeof written === "number" ? written !== 0 : written;
    (ofWorld ? world : fact && fact.type !== "entity" ? speaker : event).push([name, value]);
  }
  return {
    entities: [{ archetype: archetype ?? "", group: "", facts: Object.fromEntries(speaker) }],
    world: Object.fromEntries(world),
    event: Object.fromEntries(event),
    concept: concept.trim(),
    ticks: 0,
    seed: 0,
  };
}

export function Tester({ pack }: { pack: Pack }) {
  const [kept, setQuery] = useKept(query);
  const asked = { archetype: pack.archetypes[0]?.name, ...kept };
  const [about, setAbout] = useState("");
  const concepts = useId();
  const situation = situationOf(asked, pack);
  const { data, error } = useAnswer("sandbox", situation.concept ? { situation } : null);
  const whyNot = useAnswer("sandboxWhyNot", data && about ? { situation, about } : null);
  const queries = data?.explanation.queries.filter(({ concept }) =>
    sameName(concept, situation.concept),
  );
  return (
    <aside class="pane inspector" aria-label="Query tester">
      <h2>Test a query</h2>
      <div class="row">
        <label class="field grow">
          Concept
          <input
            list={concepts}
            value={asked.concept}
            onInput={(event) => setQuery({ ...asked, concept: event.currentTarget.value })}
          />
          <Suggestions id={concepts} names={pack.concepts} />
        </label>
        {pack.archetypes.length > 0 && (
          <label class="field">
            Speaker
            <select
              value={asked.archetype}
              onChange={(event) => setQuery({ ...asked, archetype: event.currentTarget.value })}
            >
              <ArchetypeOptions pack={pack} />
            </select>
          </label>
        )}
      </div>
      <FactLines
        label="Facts, one a line"
        text={asked.facts}
        onChange={(facts) => setQuery({ ...asked, facts })}
      />
      <Problem error={error} />
      {data?.notices.map((notice, index) => (
        <p key={index} class="notice">
          {sentence(notice)}
        </p>
      ))}
      {data && queries ? (
        <>
          <Speech explanation={{ ...data.explanation, queries }} onWhyNot={setAbout} />
          <WhyNot
            pack={pack}
            about={about}
            answer={whyNot}
            nameOf={() => "the speaker"}
            onAsk={setAbout}
          />
        </>
      ) : (
        <p class="hint">Name a concept to see which rule answers, and how its rivals fare.</p>
      )}
    </aside>
  );
}
