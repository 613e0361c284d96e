import { Dialog, Problem } from "../parts/basics";
import type { Shape } from "../routes";
import { Change, type EditProps, useReview } from "./review";
import { CurveEditor, RangeEditor, VaryingRange } from "./shape_editor";
import { changesAnything, editOf, tuning } from "./tuning";

/** Gives a consideration a new range or curve. */
export function Adjuster(props: EditProps & { marks: number[] }) {
  const { tuned, status, marks, onClose } = props;
  const { input, shape, seen, overruled = [] } = tuned;
  const bounds = seen?.all[seen.index]?.bounds;
  const edit = editOf(tuned);
  const changed = changesAnything(edit);
  const { change, save, busy, error } = useReview(props, changed ? edit : null);
  // One that has gone is still looked for, as it may come back.
  const setShape = (next: Shape) =>
    tuning.set({ ...tuned, shape: next, seen: seen ?? tuning.value?.seen });
  return (
    <Dialog
      title={`Adjust ${input}`}
      onClose={() => onClose()}
      onSubmit={save}
      buttons={
        <button class="primary" disabled={!changed || !status.editable || busy}>
          Save
        </button>
      }
    >
      {!seen && (
        <p class="notice" role="alert">
          Someone has taken this consideration out of the pack. Saving adds it again.
        </p>
      )}
      {overruled.length > 0 && (
        <p class="notice" role="alert">
          Someone has meanwhile set its {overruled.join(" and ")}. Saving replaces that with yours.
        </p>
      )}
      {bounds ? (
        <VaryingRange bounds={bounds} />
      ) : (
        <RangeEditor shape={shape} onChange={setShape} />
      )}
      <CurveEditor input={input} shape={shape} marks={marks} onChange={setShape} />
      <Problem error={error} />
      <Change change={change} editable={status.editable} />
    </Dialog>
  );
}
