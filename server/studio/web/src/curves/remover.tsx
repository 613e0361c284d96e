import { Dialog, Problem } from "../parts/basics";
import { Change, type EditProps, useReview } from "./review";
import { editOf } from "./tuning";

/** Takes a consideration out of its behavior. */
export function Remover(props: EditProps) {
  const { tuned, status, onClose } = props;
  const edit = tuned.seen ? { ...editOf(tuned), remove: true } : null;
  const { change, save, busy, error } = useReview(props, edit);
  return (
    <Dialog
      title={`Remove ${tuned.input}`}
      onClose={() => onClose()}
      onSubmit={save}
      buttons={
        <button class="primary" disabled={!edit || !status.editable || busy}>
          Remove
        </button>
      }
    >
      {!edit && (
        <p class="notice" role="alert">
          Someone has already taken this consideration out of the pack.
        </p>
      )}
      <Problem error={error} />
      <Change change={change} editable={status.editable} />
    </Dialog>
  );
}
