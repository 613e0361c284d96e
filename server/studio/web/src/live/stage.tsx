// One tick of a match: the map, the way to other ticks, and why the chosen NPC acts.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Choices, Problem } from "../parts/basics";
import { type Bounds, boundsOf, type MapPack, MapView, Zoom, zoomed } from "../parts/map";
import { matchOverlay, onGround, type Point } from "../parts/overlay";
import { Timeline } from "../parts/timeline";
import type { Entity, Extent, Id, Moment, Plotted, TimelineEntry } from "../routes";
import type { ViewProps } from "../state";
import { type Cursor, cursor, showTick } from "./cursor";
import { Graph } from "./graph";
import { Inspector } from "./inspector";
import { useStretch, useTrack } from "./moment";
import { Scrubber, Seeker, useTravel } from "./travel";
import { WhatIf } from "./what_if";

const LENGTHS = [5, 15, 60, 180];
const DETAILS: [Plotted | undefined, string][] = [
  [undefined, "Log"],
  ["scores", "Scores"],
  ["facts", "Facts"],
];

export function mapPackOf({ pack }: Moment): MapPack {
  return { ground: pack.yIsUp ? "z" : "y", archetypes: pack.archetypes };
}

/** Only grows, so that the map holds still while NPCs move about. */
function useBounds(points: Point[]): Bounds {
  const corners = useRef<Point[]>([]);
  const all = [...corners.current, ...points];
  if (all.length === 0) return boundsOf([{ x: 0, y: 0 }]);
  const bounds = boundsOf(all);
  corners.current = [
    { x: bounds.left, y: bounds.bottom },
    { x: bounds.right, y: bounds.top },
  ];
  return bounds;
}

function MatchMap({ moment, at }: { moment: Moment; at: Cursor }) {
  const { entities } = moment.map;
  const pack = mapPackOf(moment);
  const [zoom, setZoom] = useState(1);
  const followed = useRef<Entity | undefined>(undefined);
  followed.current = entities.find(({ id }) => id === at.id) ?? followed.current;
  const explanation = moment.explanation?.id === at.id ? moment.explanation : null;
  const overlay = matchOverlay(entities, explanation, at.id);
  const places = [...overlay.aims, ...overlay.places].flatMap((each) =>
    each.at ? [onGround(each.at, pack)] : [],
  );
  return (
    <MapView
      pack={pack}
      markers={entities.toSorted((a, b) => +(a.id === at.id) - +(b.id === at.id))}
      bounds={zoomed(
        useBounds([...entities, ...places]),
        zoom,
        zoom > 1 ? followed.current : undefined,
      )}
      chosen={at.id}
      overlay={overlay}
      onChoose={(id) => cursor.set({ ...at, id })}
    >
      <Zoom value={zoom} least={1} most={256} onChange={setZoom} />
    </MapView>
  );
}

interface StageProps extends ViewProps {
  at: Cursor & { name: string };
  extent: Extent;
  moment: Moment;
  recording: boolean;
  children: ComponentChildren;
}

export function Stage({ at, extent, moment, recording, children, ...view }: StageProps) {
  const { id } = at;
  const held = at.tick !== undefined;
  const match = { name: at.name, run: at.run ?? moment.run };
  const [length, setLength] = useState(60);
  const [plot, setPlot] = useState<Plotted>();
  const [plotted, setPlotted] = useState<Partial<Record<Plotted, string[]>>>({});
  const stretch = useStretch(extent, moment.time, length, held);
  const names = plot && plotted[plot];
  const { track, error } = useTrack(match, id, moment, { ...stretch, plot, names });
  const travel = useTravel(match, at.tick ?? moment.tick);

  const archetypes = new Map(moment.map.entities.map((each) => [each.id, each.archetype]));
  const nameOf = (of: Id) => `${(archetypes.get(of) ?? track?.archetypes[of]) || "entity"} ${of}`;
  // The first entry may only carry on with what was decided earlier.
  const toEntry = (entry: TimelineEntry) =>
    entry === track?.timeline[0] && entry.option && !entry.order && entry.lines.length === 0
      ? travel.seek({ name: entry.option, id, backward: true, tick: entry.tick })
      : showTick(match, entry.tick);

  return (
    <>
      <div class="pane stage">
        {children}
        <WhatIf {...{ match, moment, recording, nameOf }} status={view.status} />
        <MatchMap moment={moment} at={at} />
        <Scrubber {...{ at, match, extent, moment, recording, travel }} />
        <Seeker {...{ id, moment, track, travel, nameOf }} />
        {error?.status !== 0 && <Problem error={error} banner />}
        {id && (
          <Timeline
            self={id}
            entries={track?.timeline ?? []}
            now={moment.time}
            nameOf={nameOf}
            scrubbing={{
              ...stretch,
              known: track ?? stretch,
              tick: moment.tick,
              held,
              onEntry: toEntry,
              onTime: travel.toTime,
            }}
            tools={
              <>
                <Choices label="Below it" choices={DETAILS} value={plot} onChange={setPlot} />
                <select
                  aria-label="Its length"
                  value={length}
                  onChange={(event) => setLength(Number(event.currentTarget.value))}
                >
                  {LENGTHS.map((each) => (
                    <option key={each} value={each}>
                      {each < 60 ? `${each} s` : `${each / 60} min`}
                    </option>
                  ))}
                </select>
              </>
            }
          >
            {plot && (
              <Graph
                graph={track?.graph?.of === plot ? track.graph : undefined}
                stretch={stretch}
                moment={moment}
                onNames={(chosen) => setPlotted({ ...plotted, [plot]: chosen })}
                onTick={(tick) => showTick(match, tick)}
              />
            )}
          </Timeline>
        )}
      </div>
      <Inspector key={id} {...{ ...view, id, match, moment, track, held, nameOf }} />
    </>
  );
}
