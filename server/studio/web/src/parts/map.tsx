import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Axis, Entity, Id, MomentArchetype, Position } from "../routes";
import { sameName } from "../words";
import { useSize } from "./basics";
import { Legend, onGround, type Overlay, OverlayView, type Point } from "./overlay";

export const PALETTE = [
  "#4269d0",
  "#d9822b",
  "#c23b5a",
  "#2a9d8f",
  "#8e5bd0",
  "#5a9e3a",
  "#d0569f",
  "#2f9bd6",
  "#9c6b4e",
  "#a39a1f",
];
const PROPS = ["#1f2937", "#94a3b8", "#64748b", "#b8a994"];
const MOST_LABELS = 24;
const MARGIN = 30;

const NUDGES: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export interface MapPack {
  ground: Axis;
  archetypes: MomentArchetype[];
}

/** NPCs are round and bright; what decides nothing is square and grey. */
export function lookOf(archetype: string, pack: MapPack): { colour: string; npc: boolean } {
  const npc = pack.archetypes.some((each) => each.npc && sameName(each.name, archetype));
  const index = pack.archetypes
    .filter((each) => each.npc === npc)
    .findIndex((each) => sameName(each.name, archetype));
  const colours = npc ? PALETTE : PROPS;
  return { colour: colours[index % colours.length] ?? "#64748b", npc };
}

export function Swatch({ archetype, pack }: { archetype: string; pack: MapPack }) {
  const { colour, npc } = lookOf(archetype, pack);
  return <span class={npc ? "swatch round" : "swatch"} style={{ background: colour }} />;
}

interface ZoomProps {
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

export function Zoom({ value, least, most, onChange }: ZoomProps) {
  return (
    <>
      <button aria-label="Zoom in" disabled={value >= most} onClick={() => onChange(value * 2)}>
        +
      </button>
      <button aria-label="Zoom out" disabled={value <= least} onClick={() => onChange(value / 2)}>
        −
      </button>
    </>
  );
}

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Closer in or further out, around the middle or around `on`. */
export function zoomed(all: Bounds, zoom: number, on?: Point): Bounds {
  const { x, y } = on ?? { x: (all.left + all.right) / 2, y: (all.bottom + all.top) / 2 };
  const across = (all.right - all.left) / zoom / 2;
  const up = (all.top - all.bottom) / zoom / 2;
  return { left: x - across, right: x + across, bottom: y - up, top: y + up };
}

/** The least that hold all of `points`, which must not be empty. */
export function boundsOf(points: Point[]): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return { left, right, bottom: Math.min(...ys), top: Math.max(...ys) };
}

type Marker = Pick<Entity, "id" | "archetype" | "x" | "y" | "alive">;

interface MapProps {
  pack: MapPack;
  markers: Marker[];
  bounds: Bounds;
  chosen?: Id;
  overlay: Overlay;
  onChoose: (id: Id) => void;
  /** Lets markers be dragged, and moved with the arrow keys. */
  onMove?: (id: Id, x: number, y: number) => void;
  /** Buttons, for a corner. */
  children?: ComponentChildren;
}

/** A round number of units that comes to at least 50 pixels. */
function gridStep(scale: number): number {
  const power = 10 ** Math.floor(Math.log10(50 / scale));
  return ([1, 2, 5].find((each) => each * power * scale >= 50) ?? 10) * power;
}

export function MapView(props: MapProps) {
  const { pack, markers, bounds, chosen, overlay, onChoose, onMove, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const scale = Math.min(
    Math.max(width - 2 * MARGIN, 1) / Math.max(bounds.right - bounds.left, 1),
    Math.max(height - 2 * MARGIN, 1) / Math.max(bounds.top - bounds.bottom, 1),
  );
  const originX = width / 2 - ((bounds.left + bounds.right) / 2) * scale;
  const originY = height / 2 + ((bounds.bottom + bounds.top) / 2) * scale;
  // What can be dragged stays at the edge, rather than out of reach.
  const within = (pixel: number, size: number) =>
    onMove ? Math.max(8, Math.min(size - 8, pixel)) : pixel;
  const pixelOf = ({ x, y }: Marker) => ({
    x: within(originX + x * scale, width),
    y: within(originY - y * scale, height),
  });
  const step = gridStep(scale);
  const pixels = new Map(markers.map((marker) => [marker.id, pixelOf(marker)]));
  const placeAt = (at: Position) => {
    const { x, y } = onGround(at, pack);
    return { x: originX + x * scale, y: originY - y * scale };
  };
  const aimedAt = overlay.aims.find(({ own }) => own)?.target;
  const looks = new Map(
    [...new Set(markers.map((marker) => marker.archetype))].map((name) => [
      name,
      lookOf(name, pack),
    ]),
  );

  const handles = (marker: Marker) =>
    onMove && {
      tabindex: 0,
      role: "button" as const,
      "aria-label": `${marker.archetype} ${marker.id}; the arrow keys move it`,
      onFocus: () => onChoose(marker.id),
      onPointerDown: (event: PointerEvent) =>
        (event.target as Element).setPointerCapture(event.pointerId),
      onPointerMove: (event: PointerEvent) => {
        const box = frame.current?.getBoundingClientRect();
        if (!box || !(event.target as Element).hasPointerCapture(event.pointerId)) return;
        const x = (within(event.clientX - box.left, width) - originX) / scale;
        const y = (originY - within(event.clientY - box.top, height)) / scale;
        const grain = Math.min(1, step / 100);
        const snap = (value: number) => Number((Math.round(value / grain) * grain).toFixed(3));
        onMove(marker.id, snap(x), snap(y));
      },
      onKeyDown: (event: KeyboardEvent) => {
        const nudge = NUDGES[event.key];
        if (!nudge) return;
        event.preventDefault();
        onMove(marker.id, marker.x + (nudge[0] * step) / 4, marker.y + (nudge[1] * step) / 4);
      },
    };

  const radius = markers.length > 200 ? 4 : markers.length > MOST_LABELS ? 5.5 : 9;
  return (
    <div
      ref={frame}
      class={onMove ? "map movable" : "map"}
      style={{
        backgroundSize: `${step * scale}px ${step * scale}px`,
        backgroundPosition: `${originX}px ${originY}px`,
      }}
    >
      <svg width={width} height={height} role="group" aria-label="Map">
        <OverlayView overlay={overlay} entityAt={(id) => pixels.get(id)} placeAt={placeAt} />
        {markers.map((marker) => {
          const { x, y } = pixelOf(marker);
          const look = looks.get(marker.archetype);
          const named =
            markers.length <= MOST_LABELS || marker.id === chosen || marker.id === aimedAt;
          return (
            <g
              key={marker.id}
              class={marker.alive ? "marker" : "marker dead"}
              transform={`translate(${x} ${y})`}
              onClick={() => onChoose(marker.id)}
              {...handles(marker)}
            >
              <title>{`${marker.archetype} ${marker.id}`}</title>
              {onMove && <circle r={2 * radius} fill="transparent" />}
              {marker.id === chosen && <circle class="ring" r={radius + 6} />}
              <rect
                x={-radius}
                y={-radius}
                width={2 * radius}
                height={2 * radius}
                rx={look?.npc ? radius : 1.5}
                fill={look?.colour}
              />
              {named && <text y={-radius - 10}>{`${marker.archetype} ${marker.id}`}</text>}
            </g>
          );
        })}
      </svg>
      {children && <div class="map-tools">{children}</div>}
      <Legend overlay={overlay} />
      <small>
        x → {pack.ground} ↑ One square is {step.toLocaleString("en")} units
      </small>
    </div>
  );
}
