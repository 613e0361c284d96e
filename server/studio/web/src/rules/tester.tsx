import { useId, useState } from "preact/hooks";
import { Problem, Suggestions } from "../parts/basics";
import { Speech } from "../parts/speech";
import { FactLines, readFactLines } from "../parts/fact_lines";
import { WhyNot } from "../parts/why_not";
import type { Pack } from "../routes";
import { ArchetypeOptions } from "../sandbox/cast";
import { useAnswer } from "../server";
import { Kept, useKept } from "../state";
import { sentence } from "../words";

interface Query {
  concept: string;
  facts: string;
  archetype?: string;
}

export const query = new Kept<Query>({ concept: "", facts: "" });

export function Tester({ pack }: { pack: Pack }) {
  const [kept, setQuery] = useKept(query);
  const asked = { archetype: pack.archetypes[0]?.name, ...kept };
  const [about, setAbout] = useState("");
  const concepts = useId();
  const concept = asked.concept.trim();
  const facts = { archetype: asked.archetype ?? "", ...readFactLines(asked.facts).facts, concept };
  const { data, error } = useAnswer("query", concept ? { facts } : null);
  const whyNot = useAnswer("queryWhyNot", data && about ? { facts, about } : null);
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
      {data ? (
        <>
          <Speech explanation={data.explanation} onWhyNot={setAbout} />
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
