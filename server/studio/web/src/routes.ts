// What the server answers under /studio/. See "Adding a route to the studio" in docs/developing.md.
import type * as Generated from "./routes.generated";

export type * from "./routes.generated";

/** An entity, a place or neither. */
export type Aim = Pick<Generated.Order, "target" | "at">;
/** A number, or the expression that stands for one. */
export type Amount = Generated.Behavior["weight"];
export type AmountRange = NonNullable<Generated.Consideration["bounds"]>;
