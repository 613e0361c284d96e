import { List } from "../parts/list";
import { Swatch } from "../parts/map";
import { Kept, useKept, type ViewProps } from "../state";
import { BrainView } from "./brain";
import { Relations } from "./relations";
import { Sheets } from "./sheets";

const chosenArchetype = new Kept("");
const RELATIONS = "\0relations";

export function Characters({ pack }: ViewProps) {
  const [chosen, setChosen] = useKept(chosenArchetype);
  const thinkers = pack.archetypes.filter(({ brain }) => brain);
  const archetype = thinkers.find(({ name }) => name === chosen);
  const ofRelations = chosen === RELATIONS && pack.relations.length > 0;
  return (
    <main class="two">
      <aside class="pane">
        <div class="tools">
          <button aria-pressed={!archetype && !ofRelations} onClick={() => setChosen("")}>
            Character sheets
          </button>
          {pack.relations.length > 0 && (
            <button aria-pressed={ofRelations} onClick={() => setChosen(RELATIONS)}>
              Relations
            </button>
          )}
        </div>
        <h3 class="tools">Brains</h3>
        {thinkers.length === 0 && <p class="tools hint">No archetype has one.</p>}
        <List
          label="Brains"
          items={thinkers}
          keyOf={({ name }) => name}
          chosen={chosen}
          onChoose={setChosen}
        >
          {({ name, brain }) => (
            <>
              <Swatch archetype={name} pack={pack} />
              <b>{name}</b>
              <small>{brain}</small>
            </>
          )}
        </List>
      </aside>
      {archetype ? (
        <BrainView key={archetype.name} archetype={archetype} />
      ) : ofRelations ? (
        <Relations pack={pack} />
      ) : (
        <Sheets pack={pack} />
      )}
    </main>
  );
}
