import { yaml } from "@codemirror/lang-yaml";
import { type Diagnostic as Mark, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Diagnostic, Place } from "../routes";
import { responseScript } from "./response_script";

/** By path, so that a file keeps its cursor and its undo history while another is shown. */
const states = new Map<string, EditorState>();

function stateOf(path: string, text: string, editable: boolean): EditorState {
  const known = states.get(path);
  if (known?.doc.toString() === text && known.readOnly !== editable) return known;
  return EditorState.create({
    doc: text,
    extensions: [
      basicSetup,
      lintGutter(),
      EditorView.lineWrapping,
      /\.yaml$/i.test(path) ? yaml() : responseScript,
      EditorState.readOnly.of(!editable),
      EditorView.contentAttributes.of({ "aria-label": path }),
    ],
  });
}

/** Underlines the word that a diagnostic points at. */
function markOf({ line: number, column, level, message }: Diagnostic, doc: Text): Mark {
  const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
  const before = new TextDecoder().decode(new TextEncoder().encode(line.text).slice(0, column - 1));
  const from = Math.min(line.from + before.length, line.to);
  const word = /^[^\s,:{}[\]()]*/.exec(line.text.slice(before.length))?.[0] ?? "";
  return { from, to: Math.min(from + Math.max(word.length, 1), line.to), severity: level, message };
}

interface EditorProps {
  path: string;
  text: string;
  editable: boolean;
  /** Of the present text; undefined while they are on their way. */
  diagnostics?: Diagnostic[];
  /** Each new object moves the cursor to its line. */
  goTo: Place | null;
  onChange: (text: string) => void;
}

/** Give it `path` as its key. */
export function Editor({ path, text, editable, diagnostics, goTo, onChange }: EditorProps) {
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const report = useRef(onChange);
  report.current = onChange;

  useLayoutEffect(() => {
    const made = new EditorView({
      parent: frame.current ?? undefined,
      state: stateOf(path, text, editable),
      dispatchTransactions: (transactions) => {
        made.update(transactions);
        states.set(path, made.state);
        if (transactions.some(({ docChanged }) => docChanged))
          report.current(made.state.doc.toString());
      },
    });
    view.current = made;
    return () => made.destroy();
  }, [editable]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== text)
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    if (!view.current || !diagnostics) return;
    const { state } = view.current;
    const marks = diagnostics
      .filter(({ file }) => file === path)
      .map((each) => markOf(each, state.doc));
    view.current.dispatch(setDiagnostics(state, marks));
  }, [diagnostics]);

  useEffect(() => {
    if (!view.current || !goTo?.line) return;
    const { doc } = view.current.state;
    const anchor = doc.line(Math.min(goTo.line, doc.lines)).from;
    view.current.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    view.current.focus();
  }, [goTo]);

  return <div ref={frame} class="editor" />;
}
