// Brings together two texts that grew from one.
import type { ChangeSpec } from "@codemirror/state";
import { diff3Merge, diffIndices } from "node-diff3";

/** Lines that both sides changed. */
export interface Clash {
  mine: string;
  theirs: string;
}

/** In the order of the file. */
export type Piece = string | Clash;

/** How near two edits may come before they overlap. */
export type Grain = "lines" | "words";

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const wordsOf = (text: string): string[] => text.match(/[\w.]+|[^]/gu) ?? [];

function hunks(old: string[], now: string[]) {
  return diffIndices(old, now).map(({ buffer1: [from, length], buffer2Content }) => ({
    from,
    to: from + length,
    insert: buffer2Content.join(""),
  }));
}

type Hunk = ReturnType<typeof hunks>[number];

/** An insertion has no sure place beside another, or beside what was deleted. */
function overlap(a: Hunk, b: Hunk): boolean {
  if (a.from < b.to && b.from < a.to) return true;
  const inserts = ({ from, to }: Hunk) => from === to;
  const touch = a.from === b.to || b.from === a.to;
  return touch && [a, b].some(inserts) && [a, b].every((each) => inserts(each) || !each.insert);
}

/** diff3 also gives up on edits that are only neighbours. Undefined if they do overlap. */
function mergeNeighbours(base: string[], mine: string[], theirs: string[]): string | undefined {
  const all = [...hunks(base, mine), ...hunks(base, theirs)];
  all.sort((a, b) => a.from - b.from || a.to - b.to);
  let text = "";
  let last: Hunk | undefined;
  for (const hunk of all) {
    if (last && overlap(last, hunk)) return undefined;
    text += base.slice(last?.to, hunk.from).join("") + hunk.insert;
    last = hunk;
  }
  return text + base.slice(last?.to).join("");
}

export function merge(base: string, mine: string, theirs: string, grain: Grain = "lines"): Piece[] {
  return diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs)).map(({ ok, conflict }) => {
    if (!conflict) return ok.join("");
    const clash = { mine: conflict.a.join(""), theirs: conflict.b.join("") };
    const merged = mergeNeighbours(conflict.o, conflict.a, conflict.b);
    if (merged !== undefined || grain === "lines") return merged ?? clash;
    const words = wordsOf(conflict.o.join(""));
    return mergeNeighbours(words, wordsOf(clash.mine), wordsOf(clash.theirs)) ?? clash;
  });
}

export function isClash(piece: Piece): piece is Clash {
  return typeof piece !== "string";
}

export type Side = keyof Clash | "both";

/** `sideOf` is given a clash's index among the pieces. */
export function join(pieces: Piece[], sideOf: (index: number) => Side = () => "both"): string {
  const textOf = (clash: Clash, side: Side) =>
    side === "both" ? clash.mine.replace(/[^\n]$/, "$&\n") + clash.theirs : clash[side];
  return pieces.map((each, at) => (isClash(each) ? textOf(each, sideOf(at)) : each)).join("");
}

/** The whole lines to replace in `old` to make `now`. */
export function lineChanges(old: string, now: string): ChangeSpec {
  const lines = linesOf(old);
  let offset = 0;
  const starts = [0, ...lines.map(({ length }) => (offset += length))];
  return hunks(lines, linesOf(now)).map(({ from, to, insert }) => ({
    from: starts[from] ?? offset,
    to: starts[to] ?? offset,
    insert,
  }));
}
