// The consideration that is being added or adjusted. It is no part of a dialog's own state, so
// that neither a new pack nor a reload of the page resets it.
import type { Behavior, Consideration, ConsiderationEdit, Shape } from "../routes";
import { Kept, outlastReload } from "../state";
import { STRAIGHT } from "./shape_editor";

export interface Tuning {
  behavior: string;
  input: string;
  shape: Shape;
  /** Of the wizard. */
  step: number;
  /** When adjusting: the behavior's considerations as they were last seen, and which it is. */
  seen?: { all: Consideration[]; index: number };
  /** The values that someone else has set differently in the meantime. */
  overruled?: string[];
  /** The one that was seen is to go. */
  removing?: boolean;
}

export const tuning = new Kept<Tuning | null>(null);
outlastReload("tuning", tuning);

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

const shapeOf = ({ low, high, wrap, curve }: Shape): Shape => ({ low, high, wrap, curve });

/** Without an index, of a new consideration. */
export function startTuning(
  { name, considerations: all }: Behavior,
  index?: number,
  removing = false,
): void {
  const old = index === undefined ? undefined : all[index];
  tuning.set({
    behavior: name,
    input: old?.input ?? "",
    shape: old ? shapeOf(old) : { low: 0, high: 1, wrap: false, curve: STRAIGHT },
    step: 0,
    removing,
    seen: index === undefined ? undefined : { all, index },
  });
}

/** Both someone else's changes and one's own, which win. Names those of theirs that lose. */
function mergeValues<T extends object>(base: T, mine: T, theirs: T): [T, string[]] {
  const merged = { ...theirs };
  const lost = [];
  for (const key of Object.keys(base) as (keyof T & string)[]) {
    if (mine[key] === base[key]) continue;
    merged[key] = mine[key];
    if (theirs[key] !== base[key] && theirs[key] !== mine[key])
      lost.push(`${key} to ${String(theirs[key])}`);
  }
  return [merged, lost];
}

function mergeShapes(base: Shape, mine: Shape, theirs: Shape): [Shape, string[]] {
  const rangeOf = ({ low, high, wrap }: Shape) => ({ low, high, wrap });
  const [range, lostOfRange] = mergeValues(rangeOf(base), rangeOf(mine), rangeOf(theirs));
  let [curve, lost] = mergeValues(base.curve, mine.curve, theirs.curve);
  // The parameters of one type of curve mean nothing to another.
  if (
    mine.curve.type !== theirs.curve.type &&
    ![mine, theirs].some((each) => same(each.curve, base.curve))
  )
    [curve, lost] = [mine.curve, [`curve to another ${theirs.curve.type} one`]];
  return [{ ...range, curve }, [...lostOfRange, ...lost]];
}

/** Where `old` is among `all`, though it moved, or its input or its shape changed; or -1. */
function indexNow(old: Consideration, seen: NonNullable<Tuning["seen"]>, all: Consideration[]) {
  if (same(all[seen.index], old)) return seen.index;
  const isNew = (each: Consideration) => !seen.all.some((known) => same(known, each));
  const found = [
    all.findIndex((each) => same(each, old)),
    all.findIndex((each) => isNew(each) && each.input === old.input),
    all.findIndex((each) => isNew(each) && same(shapeOf(each), shapeOf(old))),
  ];
  return found.find((index) => index >= 0) ?? -1;
}

/** `tuned`, carried over to the pack as it is now. It has no `seen` if that has gone. */
export function rebased(tuned: Tuning, behavior?: Behavior): Tuning {
  const { seen } = tuned;
  const old = seen?.all[seen.index];
  if (!seen || !old || !behavior) return tuned;
  const all = behavior.considerations;
  const index = indexNow(old, seen, all);
  const now = all[index];
  if (!now) return { ...tuned, seen: undefined };
  // A range that has become an expression is no longer one's own to set.
  const mine = now.bounds ? { ...tuned.shape, low: old.low, high: old.high } : tuned.shape;
  const [shape, lost] = mergeShapes(old, mine, now);
  const overruled = [...(tuned.overruled ?? []), ...lost];
  return { ...tuned, input: now.input, shape, seen: { all, index }, overruled };
}

export function editOf({ behavior, input, shape, seen }: Tuning): ConsiderationEdit {
  const old = seen?.all[seen.index];
  return {
    behavior,
    input,
    shape,
    seen: seen && old && { index: seen.index, shape: shapeOf(old) },
  };
}

export function changesAnything({ shape, seen }: ConsiderationEdit): boolean {
  return !seen || !sameShape(shape, seen.shape);
}

function sameShape(a: Shape, b: Shape): boolean {
  const valuesOf = ({ curve, ...range }: Shape) => Object.entries({ ...range, ...curve }).sort();
  return same(valuesOf(a), valuesOf(b));
}
