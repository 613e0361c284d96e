// What the views share, and what outlasts a visit to another view.
import { useEffect, useState } from "preact/hooks";
import type { Id, Pack, Place, Situation, Status } from "./routes";

export interface ViewProps {
  status: Status;
  pack: Pack;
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

export const watched = new Kept<{ session: Id; id: Id } | null>(null);
export const sandbox = new Kept<Situation | null>(null);
export const chosenBehavior = new Kept("");
export const openPlace = new Kept<Place | null>(null);

export function showView(view: string): void {
  location.hash = view;
}

export function showPlace({ file, line }: Place): void {
  openPlace.set({ file, line });
  showView("files");
}
