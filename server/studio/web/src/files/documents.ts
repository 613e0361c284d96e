// What the editor holds for each file: its text, its cursor and its undo history.
import { isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter } from "@codemirror/lint";
import {
  EditorSelection,
  EditorState,
  type Extension,
  StateField,
  type Text,
  Transaction,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { lineChanges, type Spot, spotNow } from "./merge";
import { responseScript } from "./response_script";

/** By path, so that a file keeps them while another is shown. */
const states = new Map<string, EditorState>();
let shown: { path: string; view: EditorView } | undefined;

/** The stretches of text that undo or redo could change. */
const edited = StateField.define<{ from: number; to: number }[]>({
  create: () => [],
  update(before, transaction) {
    const { changes } = transaction;
    if (changes.empty) return before;
    const spans = before.map(({ from, to }) => ({
      from: changes.mapPos(from, -1),
      to: changes.mapPos(to, 1),
    }));
    if (transaction.annotation(Transaction.remote)) return spans;
    changes.iterChangedRanges((_from, _to, from, to) => {
      if (!spans.some((span) => span.from <= from && to <= span.to)) spans.push({ from, to });
    });
    return spans;
  },
});

export function isSheet(path: string): boolean {
  return /\.[ct]sv$/i.test(path);
}

export function languageOf(path: string): Extension {
  if (isSheet(path)) return [];
  return /\.ya?ml$/i.test(path) ? yaml() : responseScript;
}

function newState(path: string, doc: string, editable: boolean, selection?: EditorSelection) {
  return EditorState.create({
    doc,
    selection,
    extensions: [
      basicSetup,
      lintGutter(),
      edited,
      EditorView.lineWrapping,
      languageOf(path),
      EditorState.readOnly.of(!editable),
      EditorView.contentAttributes.of({ "aria-label": path }),
    ],
  });
}

interface Showing {
  path: string;
  text: string;
  editable: boolean;
  parent?: Element;
  onChange: (text: string) => void;
}

/** One is shown at a time, until `hideDocument`. */
export function showDocument({ path, text, editable, parent, onChange }: Showing): EditorView {
  const known = states.get(path);
  const fits = known?.doc.toString() === text && known.readOnly !== editable;
  const view = new EditorView({
    parent,
    state: fits ? known : newState(path, text, editable),
    scrollTo: fits ? EditorView.scrollIntoView(known.selection.main, { y: "center" }) : undefined,
    dispatchTransactions: (transactions) => {
      view.update(transactions);
      states.set(path, view.state);
      if (transactions.some(({ docChanged }) => docChanged)) onChange(view.state.doc.toString());
    },
  });
  states.set(path, view.state);
  shown = { path, view };
  return view;
}

export function hideDocument(view: EditorView): void {
  if (shown?.view === view) shown = undefined;
  view.destroy();
}

export function focusDocument(): void {
  shown?.view.focus();
}

export function forgetDocument(path: string): void {
  states.delete(path);
}

function apply(path: string, transaction: Transaction): void {
  if (shown?.path === path) shown.view.dispatch(transaction);
  else states.set(path, transaction.state);
}

/** Changes the text as one step that can be undone. */
export function editDocument(path: string, text: string): void {
  const state = states.get(path);
  if (!state) return;
  const changes = lineChanges(state.doc.toString(), text);
  apply(path, state.update({ changes, annotations: isolateHistory.of("full") }));
}

/** The nearest that `doc` has. */
export function offsetOf({ line, column }: Spot, doc: Text): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line + 1, doc.lines)));
  return Math.min(from + column, to);
}

/** It stays on its words, even in a line that is replaced. */
function selectionIn(text: string, state: EditorState): EditorSelection {
  const [old, now] = [state.doc.toString(), state.toText(text)];
  const follow = (offset: number) => {
    const { number, from } = state.doc.lineAt(offset);
    return offsetOf(spotNow({ line: number - 1, column: offset - from }, old, text), now);
  };
  const { anchor, head, empty } = state.selection.main;
  return EditorSelection.single(follow(anchor), empty ? undefined : follow(head));
}

/** Changes the text in a way that undo passes over. */
export function takeInOthersEdits(path: string, text: string): void {
  const state = states.get(path);
  if (!state) return;
  const transaction = state.update({
    changes: lineChanges(state.doc.toString(), text),
    selection: selectionIn(text, state),
    annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
  });
  const replaced: { from: number; to: number }[] = [];
  transaction.changes.iterChangedRanges((from, to) => from < to && replaced.push({ from, to }));
  const tangled = state
    .field(edited)
    .some((own) => replaced.some(({ from, to }) => own.from < to && from < own.to));
  apply(path, transaction);
  if (!tangled) return;
  // They rewrote a line that was edited here, so undoing that edit would now spoil theirs.
  const afresh = newState(path, text, !state.readOnly, transaction.newSelection);
  states.set(path, afresh);
  if (shown?.path === path) shown.view.setState(afresh);
}
