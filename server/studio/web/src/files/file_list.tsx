import { Problem } from "../parts/basics";
import { List } from "../parts/list";
import type { Draft, FoundLine } from "../routes";
import { useAnswer } from "../server";
import { Kept, openPlace, showPlace, useKept } from "../state";
import { count } from "../words";

const sought = new Kept("");

function Matches({ matches, total }: { matches: FoundLine[]; total: number }) {
  return (
    <section class="matches" aria-label="Matches">
      <p class="hint" role="status">
        {matches.length < total && `The first ${matches.length} of `}
        {total === 0 ? "No line has all of these words." : count(total, "line")}
      </p>
      {matches.map(({ place, text }, index) => (
        <button
          key={index}
          title={`${place.file}:${place.line}\n${text}`}
          onClick={() => showPlace({ ...place, unsaved: true })}
        >
          <small>
            <span>{place.file}</span>:{place.line}
          </small>
          <code>{text}</code>
        </button>
      ))}
    </section>
  );
}

interface FileListProps {
  paths: string[];
  chosen: string;
  unsaved: Draft[];
  /** Changes when the files on disk do. */
  disk: unknown;
}

/** The pack's files; or, during a search, the lines in them that fit. */
export function FileList({ paths, chosen, unsaved, disk }: FileListProps) {
  const [search, setSearch] = useKept(sought);
  const request = search.trim() ? { search, drafts: unsaved } : null;
  const { data, error } = useAnswer("search", request, { when: disk });
  return (
    <>
      <div class="tools">
        <input
          type="search"
          aria-label="Search all files"
          placeholder="Search all files"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <Problem error={error} />
      </div>
      {data ? (
        <Matches {...data} />
      ) : (
        <List
          label="Files"
          items={paths}
          keyOf={(each) => each}
          chosen={chosen}
          onChoose={(file) => openPlace.set({ file, line: 0 })}
        >
          {(each) => (
            <>
              <b title={each}>{each}</b>
              <small>{unsaved.some((draft) => draft.path === each) && "● unsaved"}</small>
            </>
          )}
        </List>
      )}
    </>
  );
}
