import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { minimalSetup } from "codemirror";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Choices, Dialog } from "../parts/basics";
import type { Draft } from "../routes";
import { languageOf } from "./documents";
import { type Clash, isClash, join, merge, type Piece, type Side } from "./merge";
import { settle, type WorkingCopy } from "./working_copies";

const CONTEXT_LINES = 2;

const SIDES: [Side, string][] = [
  ["mine", "Keep yours"],
  ["theirs", "Keep the disk's"],
  ["both", "Keep both"],
];

/** One side of the clash at `index`, between some lines of that side's text. */
function excerpt(pieces: Piece[], index: number, side: keyof Clash) {
  const textOf = (from: number, to?: number) => join(pieces.slice(from, to), () => side);
  const above = textOf(0, index).split("\n");
  const before = above.slice(-CONTEXT_LINES - 1);
  const after = textOf(index + 1).split("\n", CONTEXT_LINES);
  return {
    doc: before.join("\n") + textOf(index, index + 1) + after.join("\n"),
    skipped: above.length - before.length,
  };
}

function SideBySide({ path, pieces, index }: { path: string; pieces: Piece[]; index: number }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const editorOf = (side: keyof Clash, label: string) => {
      const { doc, skipped } = excerpt(pieces, index, side);
      const extensions = [
        minimalSetup,
        lineNumbers({ formatNumber: (line) => String(line + skipped) }),
        languageOf(path),
        EditorView.lineWrapping,
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": label }),
      ];
      return { doc, extensions };
    };
    const view = new MergeView({
      a: editorOf("mine", "Yours"),
      b: editorOf("theirs", "On disk"),
      parent: frame.current ?? undefined,
    });
    return () => view.destroy();
  }, [pieces]);
  return <div ref={frame} class="editor side-by-side" />;
}

interface ClashesProps {
  copy: WorkingCopy;
  disk: Draft;
  onClose: () => void;
}

/** Asks what to keep wherever the edits here and on disk overlap. Give it `disk.version` as key. */
export function Clashes({ copy: { path, base, text }, disk, onClose }: ClashesProps) {
  const pieces = useMemo(() => merge(base, text, disk.text), [base, text]);
  const clashes = pieces.flatMap((piece, index) => (isClash(piece) ? [index] : []));
  const [sides, setSides] = useState<Record<number, Side | undefined>>({});
  const [first, ...others] = clashes.map((index) => sides[index]);
  const finish = () => {
    settle(disk, pieces, (index) => sides[index] ?? "both");
    onClose();
  };
  return (
    <Dialog
      title={`${path} changed on disk where you edited it`}
      onClose={onClose}
      onSubmit={finish}
      buttons={
        <button class="primary" disabled={clashes.some((index) => !sides[index])}>
          Merge
        </button>
      }
    >
      <p class="hint">
        Choose what to keep. All other changes, yours and the disk's, stay. Nothing is written until
        you save.
      </p>
      {others.length > 0 && (
        <Choices<Side | undefined>
          label="Everywhere"
          choices={SIDES.map(([side, words]) => [side, `${words} everywhere`])}
          value={others.every((side) => side === first) ? first : undefined}
          onChange={(side) => setSides(Object.fromEntries(clashes.map((index) => [index, side])))}
        />
      )}
      {clashes.map((index, number) => (
        <section key={index} class="clash">
          <div class="row">
            <h3 class="grow">Yours</h3>
            <h3 class="grow">On disk</h3>
          </div>
          <SideBySide {...{ path, pieces, index }} />
          <Choices<Side | undefined>
            label={`What to keep in place ${number + 1}`}
            choices={SIDES}
            value={sides[index]}
            onChange={(side) => setSides({ ...sides, [index]: side })}
          />
        </section>
      ))}
    </Dialog>
  );
}
