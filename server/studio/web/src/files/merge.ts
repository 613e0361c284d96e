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

/** How many items `a` and `b` start with alike, and how many of the rest they end with alike. */
function commonEnds(a: ArrayLike<string>, b: ArrayLike<string>): [head: number, tail: number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) ++head;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) ++tail;
  return [head, tail];
}

/** Each replaces `old` from `from` up to `to` with `length` items of `now`, which start at `at`. */
function hunks(old: string[], now: string[]) {
  // Otherwise an added block may be matched piecemeal with a like one beside it.
  const [head, tail] = commonEnds(old, now);
  const middle = (items: string[]) => items.slice(head, items.length - tail);
  return diffIndices(middle(old), middle(now)).map(({ buffer1, buffer2, buffer2Content }) => ({
    from: head + buffer1[0],
    to: head + buffer1[0] + buffer1[1],
    at: head + buffer2[0],
    length: buffer2[1],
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

/** Both count from 0. */
export interface Spot {
  line: number;
  column: number;
}

/** Of the lines that `changes` bring, the one that took the place of `old[line]`. */
function successor(line: number, own: Hunk, changes: Hunk[], old: string[], now: string[]): number {
  const NEIGHBOURS = [-4, -3, -2, -1, 1, 2];
  const text = old[line] ?? "";
  let best = { at: own.at, likeness: 0 };
  for (const hunk of changes) {
    for (let at = hunk.at; at < hunk.at + hunk.length; ++at) {
      // Elsewhere only the very line counts, as one that was moved.
      if (hunk !== own && now[at] !== text) continue;
      const [head, tail] = commonEnds(text, now[at] ?? "");
      const around = NEIGHBOURS.filter((by) => old[line + by] === now[at + by]).length;
      const inPlace = at - own.at === line - own.from;
      const likeness = (10 * (head + tail)) / text.length + around + Number(inPlace) / 2;
      if (likeness > best.likeness) best = { at, likeness };
    }
  }
  return best.at;
}

/** Where `spot` of the text `old` is in the text `now`. */
export function spotNow(spot: Spot, old: string, now: string): Spot {
  const [before, after] = [linesOf(old), linesOf(now)];
  const changes = hunks(before, after);
  const last = changes.findLast(({ from }) => from <= spot.line);
  if (!last) return spot;
  if (spot.line >= last.to) return { ...spot, line: spot.line - last.to + last.at + last.length };
  const line = successor(spot.line, last, changes, before, after);
  const [was = "", is = ""] = [before[spot.line], after[line]];
  const [head, tail] = commonEnds(was, is);
  const fromEnd = was.length - spot.column;
  return { line, column: fromEnd <= tail ? is.length - fromEnd : Math.min(spot.column, head) };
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
