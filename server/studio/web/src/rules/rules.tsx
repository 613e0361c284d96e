import { Choices, Empty, Problem } from "../parts/basics";
import { List } from "../parts/list";
import { Pager } from "../parts/pager";
import type { RuleFilter, RuleId } from "../routes";
import { useAnswer } from "../server";
import { Kept, outlastReload, useKept, type ViewProps } from "../state";
import { RuleDetail } from "./rule_detail";
import { query, Tester } from "./tester";

const FILTERS = [
  ["all", "All"],
  ["hit", "Most hit"],
  ["never", "Never hit"],
] as const;

const listing = new Kept<{ search: string; filter: RuleFilter; from: number }>({
  search: "",
  filter: "all",
  from: 0,
});
const chosenRule = new Kept<RuleId | undefined>(undefined);
outlastReload("query", query);

const keyOf = ({ name, concept, nth }: RuleId) => JSON.stringify([name, concept, nth]);

export function Rules({ pack }: ViewProps) {
  const [request, setRequest] = useKept(listing);
  const [chosen, setChosen] = useKept(chosenRule);
  const { data, error, fresh } = useAnswer("rules", request, { every: 2000 });
  const { search, filter, from } = request;
  if (!data) return <Problem error={error} />;
  if (fresh && !search && data.counts.all === 0) {
    return (
      <Empty title="This pack has no rules">
        <p>
          Rules choose what is said. Write some under <code>rules</code>, or list spreadsheets under{" "}
          <code>sheets</code>, or response scripts under <code>scripts</code>.
        </p>
      </Empty>
    );
  }
  const { rules, page, counts } = data;
  const change = (to: Partial<typeof request>) => {
    setRequest({ ...request, from: 0, ...to });
    setChosen(undefined);
  };
  // A rule stays open when an edit or its hits take it out of the list.
  const shown = chosen ?? rules[0]?.id;
  return (
    <main class="rules">
      <div class="pane">
        <div class="toolbar">
          <input
            type="search"
            class="grow"
            aria-label="Search the rules"
            placeholder="Search names, criteria, lines and notes"
            value={search}
            onInput={(event) => change({ search: event.currentTarget.value })}
          />
          <Choices<RuleFilter>
            label="Which rules"
            choices={FILTERS.map(([key, text]) => [
              key,
              `${text} ${counts[key].toLocaleString("en")}`,
            ])}
            value={filter}
            onChange={(key) => change({ filter: key })}
          />
        </div>
        <Problem error={error} banner />
        <div class="heading" aria-hidden="true">
          <span>Rule</span>
          <span>Concept</span>
          <span>{search.trim() ? "Line" : "First line"}</span>
          <span class="figure" title="In games, since this server started">
            Hits
          </span>
        </div>
        <List
          label="Rules"
          items={rules}
          keyOf={({ id }) => keyOf(id)}
          chosen={shown && keyOf(shown)}
          onChoose={(key) => setChosen(rules.find(({ id }) => keyOf(id) === key)?.id)}
        >
          {({ name, concept, line, note, hits }) => (
            <>
              <b>{name}</b>
              <code>{concept}</code>
              <small>
                {search.trim() && note && <span class="note">{note} </span>}
                {line}
              </small>
              <span class={hits ? "figure" : "figure hint"}>{hits.toLocaleString("en")}</span>
            </>
          )}
        </List>
        <Pager
          from={from}
          shown={rules.length}
          total={counts[filter]}
          page={page}
          none="No rule fits."
          onTurn={(first) => change({ from: first })}
        />
        {shown && <RuleDetail id={shown} search={search} />}
      </div>
      <Tester pack={pack} />
    </main>
  );
}
