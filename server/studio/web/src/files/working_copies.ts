import type { Draft } from "../routes";
import { Kept } from "../state";

export interface WorkingCopy extends Draft {
  /** The text at `version`. */
  base: string;
}

/** By path: the files that have been opened, with what has been typed into them. */
export const workingCopies = new Kept<ReadonlyMap<string, WorkingCopy>>(new Map());

export function isChanged({ text, base, version }: WorkingCopy): boolean {
  return text !== base || version === "";
}

export function keep(copy: WorkingCopy): void {
  workingCopies.set(new Map(workingCopies.value).set(copy.path, copy));
}

export function forget(path: string): void {
  workingCopies.set(new Map([...workingCopies.value].filter(([each]) => each !== path)));
}

export function drafts(): Draft[] {
  return [...workingCopies.value.values()]
    .filter(isChanged)
    .map(({ path, text, version }) => ({ path, text, version }));
}

addEventListener("beforeunload", (event) => {
  if (drafts().length > 0) event.preventDefault();
});
