import { AmountText, Empty } from "../parts/basics";
import type { Archetype, Pack } from "../routes";
import { showPlace } from "../state";
import { percent } from "../words";

function Cell({ archetype, tactic }: { archetype: Archetype; tactic: Pack["tactics"][number] }) {
  const entry = archetype.sheet.find((each) => each.tactic === tactic.name);
  if (!entry) return <td />;
  const outranked = tactic.rank > archetype.rank;
  const weight = <AmountText amount={entry.weight} />;
  const share = entry.share === null ? "varies" : percent(entry.share);
  return (
    <td style={{ background: `rgb(66 84 208 / ${Math.min((entry.share ?? 0) * 1.6, 0.45)})` }}>
      <button
        class="cell"
        title={`${entry.place.file}:${entry.place.line}`}
        onClick={() => showPlace(entry.place)}
      >
        {outranked ? <s>{weight}</s> : weight}
        <small>{outranked ? "rank" : share}</small>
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
  return (
    <div class="pane padded sheet">
      <h2>Character sheets</h2>
      <p class="hint">
        Each weight, and its share of the sheet. An NPC draws among the tactics that are eligible at
        the time.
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
                  <Cell key={archetype.name} archetype={archetype} tactic={tactic} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
