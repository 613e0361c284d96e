import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic } from "../routes";
import { hideDocument, isSheet, offsetOf, showDocument } from "./documents";
import { type Destination, lengthBefore } from "./links";
import { spotNow } from "./merge";
import { setText } from "./working_copies";

/** Underlines the word that a diagnostic points at. */
function markOf({ file, line: number, column, level, message }: Diagnostic, doc: Text): Mark {
  const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
  // A sheet's columns are cells.
  if (isSheet(file)) return { from: line.from, to: line.to, severity: level, message };
  const before = lengthBefore(column, line.text);
  const from = Math.min(line.from + before, line.to);
  const word = /^[^\s,:{}[\]()]*/.exec(line.text.slice(before))?.[0] ?? "";
  return { from, to: Math.min(from + Math.max(word.length, 1), line.to), severity: level, message };
}

interface EditorProps {
  path: string;
  /** To start with. Later changes reach the editor through its document. */
  text: string;
  editable: boolean;
  /** Of the present text; undefined while they are on their way. */
  diagnostics?: Diagnostic[];
  /** Each new object moves the cursor to it. */
  goTo?: Destination;
  onArrive: () => void;
}

/** Give it `path` as its key. */
export function Editor({ path, text, editable, diagnostics, goTo, onArrive }: EditorProps) {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const parent = frame.current ?? undefined;
    const onChange = (typed: string) => setText(path, typed);
    const made = showDocument({ path, text, editable, parent, onChange });
    view.current = made;
    return () => hideDocument(made);
  }, [editable]);

  useEffect(() => {
    if (!view.current || !diagnostics) return;
    const { state } = view.current;
    const marks = diagnostics
      .filter(({ file }) => file === path)
      .map((each) => markOf(each, state.doc));
    view.current.dispatch(setDiagnostics(state, marks));
  }, [diagnostics]);

  useEffect(() => {
    if (!view.current || !goTo) return;
    const { doc } = view.current.state;
    const anchor = offsetOf(spotNow(goTo.spot, goTo.text, doc.toString()), doc);
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.current.focus();
    onArrive();
  }, [goTo]);

  return <div ref={frame} class="editor" />;
}
