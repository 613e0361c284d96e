import { Choices, Empty, Problem } from "../parts/basics";
import { List } from "../parts/list";
import { Pager } from "../parts/pager";
import type { LineFilter } from "../routes";
import { useAnswer } from "../server";
import { Kept, outlastReload, useKept, type ViewProps } from "../state";
import { LineDetail } from "./line_detail";

const FILTERS = [
  ["all", "All"],
  ["untranslated", "Untranslated"],
  ["outdated", "Outdated"],
] as const;

const listing = new Kept<{ search: string; language: string; filter: LineFilter; from: number }>({
  search: "",
  language: "",
  filter: "all",
  from: 0,
});
const chosenLine = new Kept<string | undefined>(undefined);
outlastReload("lines", listing);

export function Lines({ status, serving }: ViewProps) {
  const [request, setRequest] = useKept(listing);
  const [chosen, setChosen] = useKept(chosenLine);
  const { data, error, fresh } = useAnswer("lines", request);
  const { search, language, filter, from } = request;
  if (!data) return <Problem error={error} />;
  if (fresh && !search && data.counts.all === 0) {
    return (
      <Empty title="This pack has no lines">
        <p>
          Write some under <code>rules</code>, or list spreadsheets under <code>sheets</code>.
        </p>
      </Empty>
    );
  }
  const { lines, languages, page, counts } = data;
  const change = (to: Partial<typeof request>) => {
    setRequest({ ...request, from: 0, ...to });
    setChosen(undefined);
  };
  // A line stays open when an edit takes it out of the list.
  const shown = chosen ?? lines[0]?.key;
  return (
    <main class="rules lines">
      <div class="pane">
        <div class="toolbar">
          <input
            type="search"
            class="grow"
            aria-label="Search the lines"
            placeholder="Search keys, lines, notes and translations"
            value={search}
            onInput={(event) => change({ search: event.currentTarget.value })}
          />
          {(languages.length > 0 || language) && (
            <select
              aria-label="Language"
              value={language}
              onChange={(event) => change({ language: event.currentTarget.value, filter: "all" })}
            >
              <option value="">Original</option>
              {languages.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          )}
          {language && (
            <Choices<LineFilter>
              label="Which lines"
              choices={FILTERS.map(([key, text]) => [
                key,
                `${text} ${counts[key].toLocaleString("en")}`,
              ])}
              value={filter}
              onChange={(key) => change({ filter: key })}
            />
          )}
        </div>
        <Problem error={error} banner />
        <div class="heading" aria-hidden="true">
          <span>Key</span>
          <span>Text</span>
          <span>{language ? `In ${language}` : "Note"}</span>
        </div>
        <List
          label="Lines"
          items={lines}
          keyOf={({ key }) => key}
          chosen={shown}
          onChoose={setChosen}
        >
          {({ key, text, note, translation, untranslated, outdated }) => (
            <>
              <code>{key}</code>
              <span>{text}</span>
              <span>
                {untranslated && <span class="tag">untranslated</span>}
                {outdated && <span class="tag">outdated</span>} {language ? translation : note}
              </span>
            </>
          )}
        </List>
        <Pager
          from={from}
          shown={lines.length}
          total={counts[filter]}
          page={page}
          none="No line fits."
          onTurn={(first) => change({ from: first })}
        />
      </div>
      <aside class="pane inspector" aria-label="Line">
        {shown !== undefined && (
          <LineDetail
            lineKey={shown}
            editable={status.editable}
            serving={serving}
            onSaved={setChosen}
          />
        )}
      </aside>
    </main>
  );
}
