// An NPC's scores or facts, over the same time as its timeline.
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { useSize } from "../parts/basics";
import { PALETTE } from "../parts/map";
import { endOf, LANE_NAME_WIDTH } from "../parts/timeline";
import type { Graph as GraphData, Moment, Series } from "../routes";
import { figure } from "../words";
import type { Stretch } from "./moment";

const HEIGHT = 72;

function rangeOf({ values }: Series): string {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  return low < high ? `${figure(low)} to ${figure(high)}` : "";
}

/** An option that was weighed in one tick alone makes no line, so it gets a dot. */
function loneValues({ data }: uPlot, series: number): number[] {
  const values = Array.from(data[series] ?? [], (value) => value ?? null);
  const known = (index: number) => (values[index] ?? null) !== null;
  return [...values.keys()].filter((at) => known(at) && !known(at + 1) && !known(at - 1));
}

interface CanvasProps {
  graph: GraphData;
  stretch: Stretch;
  onTick: (tick: number) => void;
}

function Canvas({ graph, stretch, onTick }: CanvasProps) {
  const frame = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const { width } = useSize(frame);
  const names = graph.series.map(({ name }) => name);

  useEffect(() => {
    if (!frame.current) return;
    // Facts have no unit in common, so each of several fills the height.
    const shared = graph.of === "scores" || names.length < 2;
    const made = new uPlot(
      {
        width: 1,
        height: HEIGHT,
        padding: [6, 0, 6, shared ? 0 : LANE_NAME_WIDTH],
        legend: { show: false },
        cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
        scales: { x: { time: false } },
        axes: [
          { show: false },
          {
            show: shared,
            size: LANE_NAME_WIDTH,
            space: 20,
            stroke: "#5b6474",
            font: "11px system-ui, sans-serif",
            grid: { stroke: "#e9ecf2", width: 1 },
            ticks: { show: false },
            values: (_, splits) => splits.map(figure),
          },
        ],
        series: [
          {},
          ...names.map((_, index) => ({
            scale: shared ? "y" : `y${index}`,
            stroke: PALETTE[index],
            width: 1.5,
            paths: uPlot.paths.stepped?.({ align: 1 }),
            points: { show: false, filter: loneValues, size: 5, fill: PALETTE[index] },
          })),
        ],
      },
      [[], ...names.map(() => [])],
      frame.current,
    );
    chart.current = made;
    return () => made.destroy();
  }, [graph.of, JSON.stringify(names)]);

  useEffect(() => {
    const drawn = chart.current;
    if (!drawn || width === 0) return;
    drawn.batch(() => {
      drawn.setSize({ width, height: HEIGHT });
      drawn.setData([graph.times, ...graph.series.map(({ values }) => values)]);
      drawn.setScale("x", { min: stretch.from, max: endOf(stretch) });
    });
  }, [graph, width, stretch.from, stretch.to]);

  const go = ({ clientX }: MouseEvent) => {
    const drawn = chart.current;
    const tick =
      drawn && graph.ticks[drawn.posToIdx(clientX - drawn.over.getBoundingClientRect().x)];
    if (tick) onTick(tick);
  };
  const label = `The ${graph.of} over time`;
  return <div ref={frame} class="canvas" role="img" aria-label={label} onClick={go} />;
}

interface GraphProps extends Omit<CanvasProps, "graph"> {
  graph?: GraphData;
  moment: Moment;
  onNames: (names: string[]) => void;
}

export function Graph({ graph, moment, onNames, ...canvas }: GraphProps) {
  if (!graph?.names.length)
    return <p class="graph hint">{graph && `It has no ${graph.of} in this time.`}</p>;
  const names = graph.series.map(({ name }) => name);
  const others = graph.names.filter((name) => !names.includes(name));
  const now = graph.ticks.findLastIndex((tick) => tick <= moment.tick);
  return (
    <div class="graph">
      <Canvas graph={graph} {...canvas} />
      <ul aria-label="What is plotted, with its value at this tick">
        {graph.series.map((series, index) => {
          const { name, values } = series;
          const value = values[now] ?? null;
          return (
            <li key={name} style={{ borderColor: PALETTE[index] }}>
              <span title={name}>{name}</span>
              <b>{value === null ? "–" : figure(value)}</b>
              {graph.of === "facts" && <small>{rangeOf(series)}</small>}
              <button
                class="link"
                aria-label={`Do not plot ${name}`}
                onClick={() => onNames(names.toSpliced(index, 1))}
              >
                ×
              </button>
            </li>
          );
        })}
        {others.length > 0 && names.length < PALETTE.length && (
          <li>
            <select
              aria-label="Also plot"
              value=""
              onChange={(event) => onNames([...names, event.currentTarget.value])}
            >
              <option value="">Also plot…</option>
              {others.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </li>
        )}
      </ul>
    </div>
  );
}
