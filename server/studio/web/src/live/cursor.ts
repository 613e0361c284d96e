// What the Live view shows: a match, perhaps an entity of it, and a tick or else the latest.
import type { Id, MatchRef } from "../routes";
import { ask } from "../server";
import { Kept, outlastReload, showView } from "../state";

export interface Cursor {
  /** Without one, whichever match is listed first. */
  name?: string;
  id?: Id;
  tick?: number;
  /** The run that `tick` counts in. */
  run?: Id;
}

export const cursor = new Kept<Cursor>({});
outlastReload("cursor", cursor);

/** Counts what has overtaken a request to hold. */
let turn = 0;

export function release(run?: Id): void {
  // Otherwise the server lets go of it in time.
  if (run) ask("release", { run }).catch(() => undefined);
}

/** Follows a match's latest tick. */
export function follow(name?: string, id?: Id): void {
  turn++;
  release(cursor.value.run);
  cursor.set({ name, id });
}

/** Stays on a tick, and has the server keep the ticks around it while the game goes on. */
export function showTick({ name, run }: MatchRef, tick: number, id = cursor.value.id): void {
  const before = cursor.value;
  if (before.name === name && before.tick !== undefined) {
    cursor.set({ ...before, id, tick });
    return;
  }
  const mine = ++turn;
  cursor.set({ name, id, tick, run: run ?? undefined });
  ask("hold", { name, run }).then(
    (held) => (mine === turn ? cursor.set({ ...cursor.value, ...held }) : release(held.run)),
    // The view's own requests fail likewise, and say why.
    () => undefined,
  );
}

let question = "";

/** Opens the Live view at a moment, and perhaps asks there why an option did not run. */
export function visit(match: MatchRef, { id, tick }: { id: Id; tick: number }, whyNot = ""): void {
  follow(match.name, id);
  showTick(match, tick);
  question = whyNot;
  showView("live");
}

/** What the last visit came to ask, once. */
export function takeQuestion(): string {
  const taken = question;
  question = "";
  return taken;
}

/** A link to a moment. Without a tick or a time, it is the latest. */
export function momentLink(to: { match: string; id?: Id; tick?: number; time?: number }): string {
  const given = Object.entries<string | number | undefined>(to).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  );
  return `#live?${new URLSearchParams(given).toString()}`;
}

function takeUpLink(): void {
  if (!location.hash.startsWith("#live?")) return;
  const link = new URLSearchParams(location.hash.slice("#live?".length));
  const given = (key: string, form: RegExp) => form.exec(link.get(key) ?? "")?.[0];
  const name = link.get("match");
  history.replaceState(null, "", "#live");
  if (name === null) return;
  follow(name, given("id", /^\d+$/));
  const [tick, time, mine] = [given("tick", /^\d{1,9}$/), given("time", /^-?\d+(\.\d+)?$/), turn];
  if (tick) showTick({ name }, Number(tick));
  else if (time)
    ask("tickAt", { match: { name }, time: Number(time) }).then(
      (found) => mine === turn && showTick({ name }, found.tick),
      () => undefined,
    );
}

addEventListener("hashchange", takeUpLink);
takeUpLink();
