// The sandbox's situation, with those that came before it.
import type { Bounds } from "../parts/map";
import type { Situation } from "../routes";
import { Kept, outlastReload } from "../state";

const MOST_STEPS = 100;
/** Changes that follow each other more closely are one drag, or one word. */
const GESTURE_MS = 700;

/** Null is the situation that the sandbox starts with. `frame` is what the map shows at first. */
type Step = (Situation & { frame?: Bounds }) | null;

export const scene = new Kept<{ past: Step[]; now: Step; undone: Step[] }>({
  past: [],
  now: null,
  undone: [],
});
// A hundred copies of a match would not fit.
const small = (steps: Step[]) => steps.filter((step) => !step?.start);
outlastReload("scene", scene, {
  store: ({ past, now, undone }) => ({ past: small(past), now, undone: small(undone) }),
  restore: (stored) => stored,
});

let adjustedAt = -Infinity;

/** As a step of its own. */
export function replaceScene(next: Step): void {
  const { past, now } = scene.value;
  adjustedAt = -Infinity;
  if (JSON.stringify(next) === JSON.stringify(now)) return;
  scene.set({ past: [...past, now].slice(-MOST_STEPS), now: next, undone: [] });
}

/** As part of a gesture. */
export function adjustScene(next: Situation): void {
  const before = scene.value;
  if (performance.now() - adjustedAt > GESTURE_MS) replaceScene(next);
  else scene.set({ ...before, now: next });
  if (scene.value !== before) adjustedAt = performance.now();
}

export function undoScene(): void {
  const { past, now, undone } = scene.value;
  const last = past.at(-1);
  adjustedAt = -Infinity;
  if (last !== undefined)
    scene.set({ past: past.slice(0, -1), now: last, undone: [now, ...undone] });
}

export function redoScene(): void {
  const { past, now, undone } = scene.value;
  const [next, ...later] = undone;
  adjustedAt = -Infinity;
  if (next !== undefined) scene.set({ past: [...past, now], now: next, undone: later });
}
