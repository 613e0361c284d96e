// What the server answers under /studio/. See "Adding a route to the studio" in docs/developing.md.
import type * as Generated from "./routes.generated";
import type {
  Diagnostic,
  Explanation,
  Id,
  Nothing,
  TimelineEntry,
  WhyNotAnswer,
} from "./routes.generated";

export type * from "./routes.generated";

/** An entity, a place or neither. */
export type Aim = Pick<Generated.Order, "target" | "at">;
/** A number, or the expression that stands for one. */
export type Amount = Generated.Behavior["weight"];
export type AmountRange = NonNullable<Generated.Consideration["bounds"]>;

// Those of live_routes.cc are still written by hand.

export interface Status {
  name: string;
  revision: string;
  editable: boolean;
  errors: Diagnostic[];
  sessions: { number: Id; peer: string; npcs: number; time: number }[];
}

export interface Entity extends Aim {
  id: Id;
  archetype: string;
  group: string;
  x: number;
  /** Along the pack's `ground`. */
  y: number;
  alive: boolean;
  state: string;
  option: string;
  /** Of the joint action that it has a part in. */
  leader: Id;
}

export interface Routes extends Generated.Routes {
  status: [Nothing, Status];
  entities: [{ session: Id; search: string; around?: Id }, { entities: Entity[]; total: number }];
  watch: [
    { session: Id; id: Id },
    { timeline: TimelineEntry[]; explanation: Explanation | null; lastQuery: Explanation | null },
  ];
  liveWhyNot: [{ session: Id; id: Id; about: string }, WhyNotAnswer];
}
