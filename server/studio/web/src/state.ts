// What the views share, and what outlasts a visit to another view.
import { useEffect, useState } from "preact/hooks";
import type { Pack, Status } from "./routes";

export interface ViewProps {
  status: Status;
  pack: Pack;
  /** The revision that is both on disk and in games, if that is known. */
  serving?: string;
}

export class Kept<T> extends EventTarget {
  constructor(private held: T) {
    super();
  }

  get value(): T {
    return this.held;
  }

  readonly set = (value: T): void => {
    this.held = value;
    this.dispatchEvent(new Event("change"));
  };
}

export function useKept<T>(kept: Kept<T>): [T, (value: T) => void] {
  const [, setSeen] = useState({ value: kept.value });
  useEffect(() => {
    const notice = () => setSeen({ value: kept.value });
    kept.addEventListener("change", notice);
    notice();
    return () => kept.removeEventListener("change", notice);
  }, [kept]);
  return [kept.value, kept.set];
}

const STORE_MS = 300;

interface Storing<T, S> {
  store: (value: T) => S;
  restore: (stored: S) => T;
}

/** Keeps it in the browser's tab, as JSON. */
export function outlastReload<T, S = T>(name: string, kept: Kept<T>, as?: Storing<T, S>): void {
  const key = `wits-${name}`;
  const stored = sessionStorage.getItem(key);
  if (stored !== null)
    kept.set(as ? as.restore(JSON.parse(stored) as S) : (JSON.parse(stored) as T));
  let timer: number | undefined;
  const store = () => {
    if (timer === undefined) return;
    timer = undefined;
    try {
      sessionStorage.setItem(key, JSON.stringify(as ? as.store(kept.value) : kept.value));
    } catch {
      // It is too large, and an older value must not come back in its place.
      sessionStorage.removeItem(key);
    }
  };
  kept.addEventListener("change", () => (timer ??= setTimeout(store, STORE_MS)));
  addEventListener("pagehide", store);
}

export const chosenBehavior = new Kept("");

/** A place in a file: as it is on disk, unless this says otherwise. */
export interface Link {
  file: string;
  /** From 1. Zero leaves the cursor where it was. */
  line: number;
  /** From 1, in bytes. */
  column?: number;
  /** The place is in the file as this revision of the pack has it. */
  revision?: string;
  /** The place is in the editor's own text. */
  unsaved?: boolean;
}

export const openPlace = new Kept<Link | null>(null);

/** By this page. The status is asked for after each. */
export const savesMade = new Kept(0);

outlastReload("behavior", chosenBehavior);
outlastReload("place", openPlace);

export function showView(view: string): void {
  location.hash = view;
}

export function showPlace({ file, line, column, revision, unsaved }: Link): void {
  openPlace.set({ file, line, column, revision, unsaved });
  showView("files");
}
