import { useState } from "preact/hooks";
import { Choices } from "../parts/basics";
import type { Pack, Situation } from "../routes";
import { FactControl } from "./fact_control";
import { adjustScene, replaceScene } from "./scene";
import { withAdded, withEntity, withFacts, without } from "./situation";

const MOST_ENTITIES = 64;

export function ArchetypeOptions({ pack }: { pack: Pack }) {
  return pack.archetypes
    .toSorted((a, b) => +b.npc - +a.npc)
    .map(({ name }) => <option key={name}>{name}</option>);
}

interface CastProps {
  pack: Pack;
  situation: Situation;
  names: string[];
  /** Whose facts are shown; zero is the world. */
  chosen: number;
  onChoose: (id: number) => void;
}

/** Who is in the sandbox, and the facts of one of them. */
export function Cast({ pack, situation, names, chosen, onChoose }: CastProps) {
  const [added, setAdded] = useState(pack.archetypes[0]?.name ?? "");
  const entity = situation.entities[chosen - 1];
  // Who is in a match, and in which group, is settled.
  const { start } = situation;
  const defaults = {
    ...pack.archetypes.find(({ name }) => name === entity?.archetype)?.defaults,
    ...start?.facts[chosen],
  };
  const values = new Map(Object.entries(entity?.facts ?? situation.world));
  const facts = pack.facts
    .filter(
      ({ settable, world, name }) =>
        settable && world === !entity && !["x", pack.ground].includes(name),
    )
    .toSorted((a, b) => +a.builtIn - +b.builtIn);
  const leftOver = [...values.keys()].filter(
    (key) =>
      !pack.facts.some(
        ({ name, settable, world }) => settable && world === !entity && name === key,
      ),
  );
  const add = () => {
    replaceScene(withAdded(situation, added, pack));
    onChoose(names.length + 1);
  };
  const remove = () => {
    replaceScene(without(situation, chosen, pack));
    onChoose(1);
  };
  return (
    <aside class="pane padded">
      <h3>Who is there</h3>
      <Choices
        label="Whose facts to show"
        choices={[...names.map((name, index) => [index + 1, name] as const), [0, "the world"]]}
        value={chosen}
        onChange={onChoose}
      />
      {!start && (
        <div class="row">
          <select
            class="grow"
            aria-label="Archetype to add"
            value={added}
            onChange={(event) => setAdded(event.currentTarget.value)}
          >
            <ArchetypeOptions pack={pack} />
          </select>
          <button onClick={add} disabled={names.length >= MOST_ENTITIES}>
            Add
          </button>
        </div>
      )}
      <h3>
        Facts of {names[chosen - 1] ?? "the world"}
        {chosen > 1 && !start && (
          <button class="link" onClick={remove}>
            Remove it
          </button>
        )}
      </h3>
      {facts.map((fact) => (
        <FactControl
          key={`${chosen} ${fact.name}`}
          fact={fact}
          value={values.get(fact.name)}
          usual={Object.hasOwn(defaults, fact.name) ? (defaults[fact.name] ?? null) : fact.initial}
          names={names}
          onChange={(value) => adjustScene(withFacts(situation, chosen, { [fact.name]: value }))}
        />
      ))}
      {leftOver.map((name) => (
        <p key={name} class="notice">
          The scene sets <code>{name}</code>, which is no longer a fact that a game sends.{" "}
          <button
            class="link"
            onClick={() => replaceScene(withFacts(situation, chosen, { [name]: null }))}
          >
            Drop {name}
          </button>
        </p>
      ))}
      {entity && !start && (
        <label class="fact">
          <span>group</span>
          <input
            value={entity.group}
            onInput={(event) =>
              adjustScene(withEntity(situation, chosen, { group: event.currentTarget.value }))
            }
          />
        </label>
      )}
      {facts.length === 0 && <p class="hint">The pack declares no facts of the world.</p>}
    </aside>
  );
}
