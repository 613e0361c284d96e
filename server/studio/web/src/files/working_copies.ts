// The files that have been opened, kept in step with both the editor and the disk.
import type { Draft, Routes } from "../routes";
import { ask, Refusal } from "../server";
import { Kept, outlastReload, savesMade } from "../state";
import { editDocument, forgetDocument, takeInOthersEdits } from "./documents";
import { type Grain, isClash, join, merge, type Piece, type Side } from "./merge";

export interface WorkingCopy extends Draft {
  /** The text on disk that this one grew from. */
  base: string;
  /** What is on disk now, if its changes overlap those made here. */
  rival?: Draft;
}

/** By path. */
export const workingCopies = new Kept<ReadonlyMap<string, WorkingCopy>>(new Map());

/** The copy that was last discarded, while that can be undone. */
export const discarded = new Kept<WorkingCopy | null>(null);

export function isChanged({ text, base, version, rival }: WorkingCopy): boolean {
  return text !== base || version === "" || rival !== undefined;
}

export function changedCopies(): WorkingCopy[] {
  return [...workingCopies.value.values()].filter(isChanged);
}

export function drafts(): Draft[] {
  return changedCopies().map(({ path, text, version }) => ({ path, text, version }));
}

function keep(copy: WorkingCopy): void {
  workingCopies.set(new Map(workingCopies.value).set(copy.path, copy));
}

function forget(path: string): void {
  forgetDocument(path);
  workingCopies.set(new Map([...workingCopies.value].filter(([each]) => each !== path)));
}

export function create(path: string): void {
  keep({ path, text: "", base: "", version: "" });
}

export function setText(path: string, text: string): void {
  const copy = workingCopies.value.get(path);
  if (copy) keep({ ...copy, text });
}

/** Makes `disk` the base of its copy. Each clash goes to `sideOf`, in a step that can be undone. */
export function settle(disk: Draft, pieces: Piece[], sideOf?: (index: number) => Side): void {
  const text = join(pieces, sideOf);
  takeInOthersEdits(disk.path, join(pieces));
  if (sideOf) editDocument(disk.path, text);
  keep({ ...disk, base: disk.text, text });
}

function takeIn(disk: Draft, grain: Grain): void {
  const copy = workingCopies.value.get(disk.path);
  if (!copy) {
    keep({ ...disk, base: disk.text });
    return;
  }
  if (disk.version === copy.version && !copy.rival) return;
  const pieces = merge(copy.base, copy.text, disk.text, grain);
  if (!pieces.some(isClash)) settle(disk, pieces);
  else if (disk.version !== copy.rival?.version) keep({ ...copy, rival: disk });
}

/** Fails if there is nothing to show of the file. */
async function read(path: string, grain: Grain = "lines"): Promise<void> {
  try {
    takeIn(await ask("file", { path }), grain);
  } catch (error) {
    const copy = workingCopies.value.get(path);
    if (!copy || !(error instanceof Refusal) || error.status !== 404) throw error;
    if (!isChanged(copy)) {
      forget(path);
      throw error;
    }
    // The base stays, as a file that is being replaced comes back.
    if (copy.version !== "" || copy.rival) keep({ ...copy, version: "", rival: undefined });
  }
}

/** What cannot be read cannot be saved either, and that refusal gives the cause. */
async function readChanged(): Promise<void> {
  await Promise.allSettled(changedCopies().map(({ path }) => read(path)));
}

let turn: Promise<unknown> = Promise.resolve();

/** One after another, so that what was read before a save is never taken in after it. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = turn.then(work);
  turn = result.catch(() => undefined);
  return result;
}

/** Takes in what has changed on disk in `path`, and in each file with unsaved edits. */
export function followDisk(path: string): Promise<void> {
  return inTurn(async () => {
    const others = changedCopies().filter((copy) => copy.path !== path);
    await Promise.allSettled(others.map((copy) => read(copy.path)));
    if (path) await read(path);
  });
}

/** Writes every changed file. While one has a rival, writes none and gives that one's path. */
export function saveAll(): Promise<Routes["save"][1] | { clashing: string }> {
  return inTurn(async () => {
    await readChanged();
    const clashing = changedCopies().find(({ rival }) => rival);
    if (clashing) return { clashing: clashing.path };
    const sent = drafts();
    const saved = await ask("save", { drafts: sent });
    for (const { path, text } of sent) {
      const typedSince = workingCopies.value.get(path)?.text ?? text;
      keep({ path, text: typedSince, base: text, version: saved.versions[path] ?? "" });
    }
    savesMade.set(savesMade.value + 1);
    return saved;
  });
}

/** For another view's save. Both edits are one person's, so they merge even within a line. */
export function saveBeside<T extends { file: string }>(save: () => Promise<T>): Promise<T> {
  return inTurn(async () => {
    await readChanged();
    const saved = await save();
    savesMade.set(savesMade.value + 1);
    await read(saved.file, "words").catch(() => undefined);
    return saved;
  });
}

/** Renames a file, with its unsaved edits; or deletes it, with them, if `to` is null. */
export function moveFile(path: string, to: string | null): Promise<void> {
  return inTurn(async () => {
    await readChanged();
    const copy = workingCopies.value.get(path);
    if (!copy) return;
    if (to !== null && workingCopies.value.get(to)?.version === "")
      throw new Refusal(409, `'${to}' already exists`);
    const version = copy.rival?.version ?? copy.version;
    if (version)
      await (to === null ? ask("delete", { path, version }) : ask("rename", { path, version, to }));
    forget(path);
    if (discarded.value?.path === path) discarded.set(null);
    if (to !== null) {
      forgetDocument(to);
      keep({ ...copy, path: to, rival: copy.rival && { ...copy.rival, path: to } });
    }
    savesMade.set(savesMade.value + 1);
    // The lists of scripts and sheets have followed it.
    await Promise.allSettled(changedCopies().map((each) => read(each.path, "words")));
  });
}

export function discard(path: string): void {
  const copy = workingCopies.value.get(path);
  if (!copy) return;
  const { base, text, rival } = copy;
  if (copy.version === "" && !rival) {
    forget(path);
  } else {
    if (rival) settle(rival, merge(base, text, rival.text));
    editDocument(path, rival?.text ?? base);
    setText(path, rival?.text ?? base);
  }
  discarded.set(copy);
}

export function undoDiscard(): void {
  const copy = discarded.value;
  if (!copy) return;
  if (workingCopies.value.get(copy.path)?.version === copy.version) {
    editDocument(copy.path, copy.text);
  } else {
    takeInOthersEdits(copy.path, copy.text);
  }
  keep(copy);
}

// Undoing it would otherwise replace what has been typed since.
workingCopies.addEventListener("change", () => {
  const copy = discarded.value && workingCopies.value.get(discarded.value.path);
  if (copy && isChanged(copy)) discarded.set(null);
});

outlastReload("drafts", workingCopies, {
  store: changedCopies,
  restore: (copies) => new Map(copies.map((copy) => [copy.path, copy])),
});

addEventListener("beforeunload", (event) => {
  if (changedCopies().length > 0) event.preventDefault();
});
