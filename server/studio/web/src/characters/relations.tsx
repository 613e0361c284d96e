import type { Pack, Relation } from "../routes";
import { showPlace } from "../state";

function typeText({ type, low, high }: Relation): string {
  return low === null || high === null ? type : `${low} to ${high}`;
}

function Updates({ each, is, perSecond }: Relation) {
  const parts = Object.entries({ each, is, per_second: perSecond }).filter(([, text]) => text);
  if (parts.length === 0) return <small>only effects</small>;
  return parts.map(([key, text]) => (
    <div key={key}>
      <i>{key}</i> <code>{text}</code>
    </div>
  ));
}

export function Relations({ pack }: { pack: Pack }) {
  return (
    <div class="pane padded sheet">
      <h2>Relations</h2>
      <p class="hint">What one entity holds about another.</p>
      <div class="table-frame" tabIndex={0}>
        <table class="sheets relations">
          <thead>
            <tr>
              {["Relation", "Value", "Default", "Updated by", "Held by", "Keeps", "Forgets"].map(
                (title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {pack.relations.map((relation) => (
              <tr key={relation.name}>
                <th scope="row">
                  <div>
                    <button class="link" onClick={() => showPlace(relation.place)}>
                      {relation.name}
                    </button>
                  </div>
                </th>
                <td>{typeText(relation)}</td>
                <td>{relation.initial && <code>{relation.initial}</code>}</td>
                <td>
                  <Updates {...relation} />
                </td>
                <td>{relation.shared ? "the group" : "each entity"}</td>
                <td>{relation.keep}</td>
                <td>{relation.forget === null ? "never" : `after ${relation.forget} s`}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
