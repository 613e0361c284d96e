import type { Finding, FindingKind } from "../routes";
import { seconds } from "../words";
import type { GoTo } from "./strip";

const HEADINGS: Record<FindingKind, string> = {
  dithering: "Dithering",
  never_ran: "Options that never ran",
  idle: "NPCs that stood idle",
  failing: "Orders that keep failing",
  dropped: "Lines that were dropped",
  repeated: "Lines that repeat",
};
const SHOWN_OF_A_KIND = 3;

interface FindingsProps {
  findings: Finding[];
  goTo: GoTo;
}

function Items({ findings, goTo }: FindingsProps) {
  return (
    <ul>
      {findings.map(({ text, moment, why_not }) => (
        <li key={text}>
          <p>{text}</p>
          <button
            class="link"
            aria-label={why_not ? `Why not ${why_not}?` : undefined}
            onClick={() => goTo(moment, why_not)}
          >
            {why_not ? "Ask why not" : `Go to entity ${moment.id} at ${seconds(moment.time)}`}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Findings({ findings, goTo }: FindingsProps) {
  return (
    <aside class="pane inspector findings" aria-label="Findings">
      <h2>{findings.length > 0 ? "Worth a look" : "Nothing looks wrong"}</h2>
      {Object.entries(HEADINGS).map(([kind, heading]) => {
        const found = findings.filter((each) => each.kind === kind);
        const rest = found.slice(SHOWN_OF_A_KIND);
        if (found.length === 0) return null;
        return (
          <section key={kind}>
            <h3>{heading}</h3>
            <Items findings={found.slice(0, SHOWN_OF_A_KIND)} goTo={goTo} />
            {rest.length > 0 && (
              <details>
                <summary>{rest.length} more</summary>
                <Items findings={rest} goTo={goTo} />
              </details>
            )}
          </section>
        );
      })}
    </aside>
  );
}
