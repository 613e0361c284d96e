import { AmountText, Empty } from "../parts/basics";
import type { Archetype, Pack, Place, Tactic } from "../routes";
import { showPlace } from "../state";
import { percent } from "../words";

const MOST_NAMED = 12;

const spotOf = ({ file, line, column }: Place) => `${file}:${line}:${column}`;

/** The names of the archetypes that have each weight, by where it is written. */
function holdersOf(archetypes: Archetype[]): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const { name, sheet } of archetypes) {
    for (const { place } of sheet) {
      const names = holders.get(spotOf(place)) ?? [];
      names.push(name);
      holders.set(spotOf(place), names);
    }
  }
  return holders;
}

function namesText(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

interface CellProps {
  archetype: Archetype;
  tactic: Tactic;
  holders: Map<string, string[]>;
}

function Cell({ archetype, tactic, holders }: CellProps) {
  const entry = archetype.sheet.find((each) => each.tactic === tactic.name);
  if (!entry) return <td />;
  const outranked = tactic.rank > archetype.rank;
  const weight = <AmountText amount={entry.weight} />;
  const share = entry.share === null ? "varies" : percent(entry.share);
  const { file, line } = entry.place;
  const all = holders.get(spotOf(entry.place)) ?? [];
  const inherited = entry.writer ? entry.writer !== archetype.name : all.length > 1;
  return (
    <td style={{ background: `rgb(66 84 208 / ${Math.min((entry.share ?? 0) * 1.6, 0.45)})` }}>
      <button
        class={inherited ? "cell inherited" : "cell"}
        title={`${file}:${line}${all.length > 1 ? ` is the weight of ${namesText(all)}` : ""}`}
        onClick={() => showPlace(entry.place)}
      >
        {outranked ? <s>{weight}</s> : weight}
        <small>{outranked ? "rank" : share}</small>
        {all.length > 1 && (
          <i>{inherited ? `from ${entry.writer || "an anchor"}` : `passed to ${all.length - 1}`}</i>
        )}
      </button>
    </td>
  );
}

export function Sheets({ pack }: { pack: Pack }) {
  const archetypes = pack.archetypes.filter(({ sheet }) => sheet.length > 0);
  if (archetypes.length === 0) {
    return (
      <div class="pane">
        <Empty title="No archetype has a character sheet">
          <p>
            A sheet is an archetype's <code>tactics</code>: those it knows, and how much it favours
            each.
          </p>
        </Empty>
      </div>
    );
  }
  const holders = holdersOf(archetypes);
  return (
    <div class="pane padded sheet">
      <h2>Character sheets</h2>
      <p class="hint">
        Each weight, and its share of the sheet. An NPC draws among the tactics that are eligible at
        the time. An inherited weight is written once, so a change reaches all who have it.
      </p>
      <div class="table-frame" tabIndex={0}>
        <table class="sheets">
          <thead>
            <tr>
              <th scope="col">Tactic</th>
              {archetypes.map(({ name, rank }) => (
                <th key={name} scope="col">
                  <div>
                    {name} <small>rank {rank}</small>
                  </div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pack.tactics.map((tactic) => (
              <tr key={tactic.name}>
                <th scope="row">
                  <div>
                    <button class="link" onClick={() => showPlace(tactic.place)}>
                      {tactic.name}
                    </button>{" "}
                    <small>rank {tactic.rank}</small>
                  </div>
                </th>
                {archetypes.map((archetype) => (
                  <Cell key={archetype.name} {...{ archetype, tactic, holders }} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
