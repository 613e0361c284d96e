// Follows a link to a place in a file that may have changed since the link was made.
import { useEffect, useState } from "preact/hooks";
import { ask } from "../server";
import type { Link } from "../state";
import { isSheet } from "./documents";
import type { Spot } from "./merge";
import { followDisk, isChanged, workingCopies } from "./working_copies";

/** A spot, and the text that it is a spot in. */
export interface Destination {
  link: Link;
  spot: Spot;
  text: string;
}

/** The length of the start of `line` that comes before `column`, which counts bytes from 1. */
export function lengthBefore(column: number, line: string): number {
  return new TextDecoder().decode(new TextEncoder().encode(line).slice(0, column - 1)).length;
}

async function textBehind({ file, revision, unsaved }: Link): Promise<string | undefined> {
  const copyNow = () => workingCopies.value.get(file);
  const known = copyNow();
  if (unsaved && known && isChanged(known)) return known.text;
  await followDisk(file);
  const source = revision && (await ask("source", { path: file, revision }).catch(() => undefined));
  return source ? source.text : (copyNow()?.rival?.text ?? copyNow()?.base);
}

/** Undefined until the editor's copy of the file is up to date. */
export function useDestination(link: Link | null): Destination | undefined {
  const [found, setFound] = useState<Destination>();
  useEffect(() => {
    if (!link?.line) return;
    let wanted = true;
    const arrive = (text?: string) => {
      if (!wanted || text === undefined) return;
      const line = link.line - 1;
      // A sheet's columns are cells.
      const bytes = isSheet(link.file) ? 1 : (link.column ?? 1);
      const column = lengthBefore(bytes, text.split("\n")[line] ?? "");
      setFound({ link, text, spot: { line, column } });
    };
    // The view says why a file cannot be read.
    textBehind(link).then(arrive, () => undefined);
    return () => {
      wanted = false;
    };
  }, [link]);
  return found?.link === link ? found : undefined;
}
