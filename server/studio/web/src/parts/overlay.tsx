// What the map draws between entities: aims, places and joint actions.
import type { Aim, Entity, Explanation, Id, Pack, Position } from "../routes";

export interface Point {
  x: number;
  y: number;
}

export interface Overlay {
  /** The explained NPC's is `own`. */
  aims: (Aim & { id: Id; own: boolean })[];
  bonds: { leader: Id; partner: Id }[];
  /** Those that the explained NPC weighed. */
  places: { at: Position; open: boolean; title: string }[];
}

export function onGround([x, y, z]: Position, { ground }: Pick<Pack, "ground">): Point {
  return { x, y: ground === "y" ? y : z };
}

/** What an NPC is aimed at, as far as one tick tells. */
export function aimOf({ order, step, options }: Explanation): Aim | undefined {
  return order ?? step ?? options.find(({ chosen }) => chosen)?.candidates[0];
}

/** Of one NPC and those who act with it. */
export function overlayOf(explanation?: Explanation | null, aim?: Aim): Overlay {
  if (!explanation) return { aims: [], bonds: [], places: [] };
  const { id, joint, options } = explanation;
  const own = aim ?? aimOf(explanation);
  const partners = joint?.partners ?? [];
  return {
    aims: [
      ...partners.filter((each) => each.id !== id).map((each) => ({ ...each, own: false })),
      ...(own ? [{ target: own.target, at: own.at, id, own: true }] : []),
    ],
    bonds: joint ? partners.map((each) => ({ leader: joint.leader, partner: each.id })) : [],
    places: options.flatMap(({ name, kind, candidates }) =>
      candidates.flatMap(({ at, gates, score, chosen, verdict }) => {
        const barred = gates.some((gate) => gate.kind === "when" && !gate.holds);
        const open = !barred && (kind === "tactic" || score > 0);
        return at && !chosen ? [{ at, open, title: `${name}: ${verdict}` }] : [];
      }),
    ),
  };
}

/** Of a whole match. Others' lines to entities would be a tangle, so only their places show. */
export function matchOverlay(entities: Entity[], explanation?: Explanation | null, chosen?: Id) {
  return {
    aims: entities
      .filter(({ id, at }) => at ?? id === chosen)
      .map(({ id, target, at }) => ({ id, target, at, own: id === chosen })),
    bonds: entities
      .filter(({ id, leader }) => leader !== "0" && leader !== id)
      .map(({ id, leader }) => ({ leader, partner: id })),
    places: overlayOf(explanation).places,
  } satisfies Overlay;
}

interface OverlayProps {
  overlay: Overlay;
  /** In pixels; undefined for an entity that is not on the map. */
  entityAt: (id: Id) => Point | undefined;
  placeAt: (at: Position) => Point;
}

function Line({ kind, from, to }: { kind: string; from?: Point; to?: Point }) {
  return from && to && <line class={kind} x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
}

export function OverlayView({ overlay: { aims, bonds, places }, entityAt, placeAt }: OverlayProps) {
  return (
    <>
      {bonds.map(({ leader, partner }) => (
        <Line key={partner} kind="bond" from={entityAt(leader)} to={entityAt(partner)} />
      ))}
      {places.map(({ at, open, title }, index) => {
        const { x, y } = placeAt(at);
        return (
          <circle key={index} class={open ? "spot open" : "spot"} cx={x} cy={y} r={3}>
            <title>{title}</title>
          </circle>
        );
      })}
      {aims.map(({ id, target, at, own }) => {
        const to = at ? placeAt(at) : entityAt(target);
        return (
          <g key={id} class={own ? undefined : "faint"}>
            <Line kind="aim" from={entityAt(id)} to={to} />
            {at && to && <path class="goal" d={`M${to.x} ${to.y - 7}l7 7-7 7-7-7z`} />}
          </g>
        );
      })}
    </>
  );
}

/** Names only what is on the map. */
export function Legend({ overlay: { aims, bonds, places } }: { overlay: Overlay }) {
  return (
    <p class="legend">
      {aims.some(({ at }) => at) && <small class="of-goal">◆ the place of an order</small>}
      {places.length > 0 && <small class="of-spot">● a place that was weighed</small>}
      {bonds.length > 0 && <small class="of-bond">━ partners</small>}
    </p>
  );
}
