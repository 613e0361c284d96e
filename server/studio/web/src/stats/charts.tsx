import type { ComponentChildren } from "preact";
import { Bar } from "../parts/basics";
import type { Charts, ConceptChart, Slice } from "../routes";
import { figure, percent, seconds } from "../words";
import { type GoTo, Strip } from "./strip";

interface ChartProps {
  charts: Charts;
  goTo: GoTo;
}

const whole = (number: number) => number.toLocaleString("en");

interface OverTimeProps extends ChartProps {
  of: string;
  above: [noun: string, Slice[]];
  below: [noun: string, Slice[]];
}

/** What went well above a line, and what may not have below it, to one scale. */
function OverTime({ above, below, ...shared }: OverTimeProps) {
  const most = Math.max(...[...above[1], ...below[1]].map(({ count }) => count));
  return (
    <td class="over-time">
      <Strip {...shared} noun={above[0]} slices={above[1]} most={most} />
      <hr />
      <Strip {...shared} noun={below[0]} slices={below[1]} most={most} trouble />
    </td>
  );
}

function Share({ share }: { share: number }) {
  return (
    <td>
      {percent(share)}
      <Bar share={share} />
    </td>
  );
}

interface TableProps {
  title: string;
  columns: string[];
  charts: Charts;
  children: ComponentChildren;
}

function Table({ title, columns, charts, children }: TableProps) {
  return (
    <table aria-label={title}>
      <thead>
        <tr>
          <th>{title}</th>
          {columns.map((name) => (
            <th key={name}>{name}</th>
          ))}
          <th class="axis">
            <span>{seconds(charts.from)}</span>
            <span>{seconds(charts.to)}</span>
          </th>
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function OptionCharts(props: ChartProps) {
  const { charts } = props;
  const archetypes = [...new Set(charts.options.map(({ figures }) => figures.archetype))];
  return (
    <section>
      <h2>Options</h2>
      <p class="hint">
        {archetypes.length > 0
          ? "Starts are above the line and flips below, each row to its own scale. Click a bar to go there."
          : "None has started."}
      </p>
      {archetypes.map((name) => (
        <Table
          key={name}
          title={name}
          columns={["Share", "Starts", "Median", "Flips"]}
          charts={charts}
        >
          {charts.options
            .filter(({ figures }) => figures.archetype === name)
            .map(({ figures, starts, flips }) => (
              <tr key={figures.option}>
                <th>{figures.option}</th>
                <Share share={figures.share} />
                <td>{whole(figures.starts)}</td>
                <td>{figure(Number(figures.median_seconds.toFixed(2)))} s</td>
                <td>{whole(figures.flips)}</td>
                <OverTime
                  {...props}
                  of={`${name}.${figures.option}`}
                  above={["start", starts]}
                  below={["flip", flips]}
                />
              </tr>
            ))}
        </Table>
      ))}
    </section>
  );
}

function ConceptRow({ row, ...props }: ChartProps & { row: ConceptChart }) {
  const { concept, asked, spoken } = row.figures;
  return (
    <tr>
      <th>{concept}</th>
      <Share share={spoken / asked} />
      <td>{whole(asked)}</td>
      <td>{whole(row.busy)}</td>
      <td>{whole(row.unmatched)}</td>
      <OverTime
        {...props}
        of={concept}
        above={["line", row.spoken]}
        below={["drop", row.dropped]}
      />
    </tr>
  );
}

export function ConceptCharts(props: ChartProps) {
  const { charts } = props;
  return (
    <section>
      <h2>Lines</h2>
      <p class="hint">
        {charts.concepts.length > 0
          ? "Spoken lines are above the line, and dropped ones below."
          : "Nobody has been asked to speak."}
      </p>
      {charts.concepts.length > 0 && (
        <Table title="Concept" columns={["Spoken", "Asked", "Busy", "No rule"]} charts={charts}>
          {charts.concepts.map((row) => (
            <ConceptRow key={row.figures.concept} row={row} {...props} />
          ))}
        </Table>
      )}
    </section>
  );
}
