import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Problem } from "../parts/basics";
import { InGames } from "../parts/in_games";
import type { Routes } from "../routes";
import { type Refusal, useAction, useAnswer } from "../server";
import { openPlace, savesMade, useKept, type ViewProps } from "../state";
import { Clashes } from "./clashes";
import { focusDocument, isSheet } from "./documents";
import { Editor } from "./editor";
import { DeleteFile, NewFile, RenameFile } from "./file_dialogs";
import { FileList } from "./file_list";
import { useDestination } from "./links";
import { Problems, useCheck } from "./problems";
import { ScenarioResults } from "./scenario_results";
import {
  discard,
  discarded,
  drafts,
  followDisk,
  isChanged,
  saveAll,
  undoDiscard,
  type WorkingCopy,
  workingCopies,
} from "./working_copies";

const POLL_MS = 2000;

/** Follows the disk whenever `when` changes. Gives the reason if `path` cannot be read. */
function useDisk(path: string, when: unknown): Refusal | undefined {
  const [failure, setFailure] = useState<{ path: string; error: Refusal }>();
  useEffect(() => {
    followDisk(path).then(
      () => setFailure(undefined),
      (error: unknown) => setFailure({ path, error: error as Refusal }),
    );
  }, [path, JSON.stringify(when)]);
  return failure?.path === path ? failure.error : undefined;
}

/** Wherever the focus is, short of a dialog. */
function useSaveKey(save: () => void): void {
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const isS = event.key.toLowerCase() === "s" || (event.code === "KeyS" && event.key > "~");
      if (!isS || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) save();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [save]);
}

function DiskNotice({ copy, onCompare }: { copy: WorkingCopy; onCompare: () => void }) {
  const deleted = copy.version === "" && copy.base !== "";
  if (!copy.rival && !deleted) return null;
  return (
    <p class="notice banner" role="alert">
      {copy.rival ? (
        <>
          This file changed on disk in lines that you have edited.{" "}
          <button class="link" onClick={onCompare}>
            Compare them
          </button>
        </>
      ) : (
        "This file is no longer on disk. Saving makes it again."
      )}
    </p>
  );
}

function SavedNote({ revision, versions }: Routes["save"][1]) {
  if (revision) {
    return (
      <>
        Saved. <InGames revision={revision} />
      </>
    );
  }
  const unlisted = Object.keys(versions).find((path) => !/\.ya?ml$/i.test(path));
  if (!unlisted) return <>Saved.</>;
  return (
    <>
      Saved. The pack reads {unlisted} once it is listed under{" "}
      <code>{isSheet(unlisted) ? "sheets" : "scripts"}</code>.
    </>
  );
}

export function Files({ status: { editable, revision }, serving }: ViewProps) {
  const [copies] = useKept(workingCopies);
  const [dropped] = useKept(discarded);
  const [place, setPlace] = useKept(openPlace);
  const [saves] = useKept(savesMade);
  const [saved, setSaved] = useState<Routes["save"][1]>();
  const [dialog, setDialog] = useState<"new" | "rename" | "delete" | "test" | "compare">();
  const closeDialog = () => setDialog(undefined);
  useEffect(() => {
    if (place?.line) setDialog((open) => (open === "test" ? undefined : open));
  }, [place]);
  const unsaved = drafts();
  const listing = useAnswer("files", {}, { every: POLL_MS, when: saves }).data;
  const paths = [...new Set([...(listing?.paths ?? []), ...unsaved.map(({ path }) => path)])];
  const path = place?.file ?? paths.find((each) => /^pack\.ya?ml$/i.test(each)) ?? paths[0] ?? "";
  const copy = copies.get(path);
  const disk = [listing?.stamp, revision, serving];
  const unreadable = useDisk(path, [disk, dropped === null]);
  const check = useCheck(editable, disk);
  const marks = useMemo(
    () => check.data && [...check.data.diagnostics, ...check.data.repeats],
    [check.data],
  );
  const destination = useDestination(place);
  const saving = useAction([unsaved, disk]);
  useEffect(() => {
    if (unsaved.length > 0) setSaved(undefined);
  }, [copies]);
  useEffect(() => {
    if (!copy?.rival) setDialog((open) => (open === "compare" ? undefined : open));
  }, [copy]);

  const save = () => {
    if (drafts().length === 0) return;
    saving.run(async () => {
      const outcome = await saveAll();
      if ("clashing" in outcome) {
        setPlace({ file: outcome.clashing, line: 0 });
        setDialog("compare");
      } else {
        setSaved(outcome);
      }
    });
  };
  useSaveKey(save);
  const discardShown = () => {
    discard(path);
    if (workingCopies.value.has(path)) focusDocument();
    else setPlace(null);
  };
  const restore = (file: string) => {
    undoDiscard();
    setPlace({ file, line: 0 });
  };
  const stillSaved =
    saved &&
    unsaved.length === 0 &&
    Object.entries(saved.versions).every(
      ([each, version]) => copies.get(each)?.version === version,
    ) &&
    (saved.revision === null || saved.revision === serving);
  const changed = copy !== undefined && isChanged(copy);

  return (
    <main class="two">
      <aside class="pane">
        <FileList {...{ paths, unsaved, disk }} chosen={path} />
        {editable && (
          <div class="tools file-actions">
            <button onClick={() => setDialog("new")}>New file</button>
            <button disabled={!copy} onClick={() => setDialog("rename")}>
              Rename
            </button>
            <button disabled={!copy} onClick={() => setDialog("delete")}>
              Delete
            </button>
          </div>
        )}
      </aside>
      <div class="pane">
        <div class="toolbar file-bar">
          <b title={path}>{path}</b>
          <span class="grow hint" role="status">
            {!editable && "To edit here, start the server as: wits serve PACK --edit"}
            {stillSaved && <SavedNote {...saved} />}{" "}
            {dropped && (
              <>
                Discarded your changes{dropped.path !== path && ` to ${dropped.path}`}.{" "}
                <button class="link" onClick={() => restore(dropped.path)}>
                  Undo
                </button>
              </>
            )}
          </span>
          {editable && (
            <>
              <button onClick={() => setDialog("test")}>Run the scenarios</button>
              <button disabled={!changed} onClick={discardShown}>
                Discard changes
              </button>
              <button class="primary" title="Ctrl+S" disabled={unsaved.length === 0} onClick={save}>
                {unsaved.length > 1 ? `Save ${unsaved.length} files` : "Save"}
              </button>
            </>
          )}
        </div>
        <Problem error={saving.error ?? unreadable} banner />
        {copy && <DiskNotice copy={copy} onCompare={() => setDialog("compare")} />}
        {copy && (
          <Editor
            key={path}
            path={path}
            text={copy.text}
            editable={editable}
            diagnostics={check.fresh ? marks : undefined}
            goTo={destination}
            onArrive={() => setPlace({ file: path, line: 0 })}
          />
        )}
        {editable && <Problems check={check} />}
      </div>
      {dialog === "test" && <ScenarioResults drafts={unsaved} onClose={closeDialog} />}
      {dialog === "new" && <NewFile paths={paths} onClose={closeDialog} />}
      {dialog === "rename" && <RenameFile path={path} onClose={closeDialog} />}
      {dialog === "delete" && <DeleteFile path={path} onClose={closeDialog} />}
      {dialog === "compare" && copy?.rival && (
        <Clashes key={copy.rival.version} copy={copy} disk={copy.rival} onClose={closeDialog} />
      )}
    </main>
  );
}
