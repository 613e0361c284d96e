import { Choices, Empty, PlaceLink, Problem } from "../parts/basics";
import { writeFactLines } from "../parts/fact_lines";
import { List } from "../parts/list";
import { Pager } from "../parts/pager";
import type { Rule, RuleFilter } from "../routes";
import { useAnswer } from "../server";
import { Kept, outlastReload, useKept, type ViewProps } from "../state";
import { sameName } from "../words";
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
const chosenRule = new Kept<number | undefined>(undefined);
outlastReload("query", query);

function test({ concept, criteria }: Rule): void {
  const facts = criteria
    .filter(({ key, example }) => example !== null && !sameName(key, "concept"))
    .map(({ key, example }) => [key, example] as const);
  query.set({ ...query.value, concept, facts: writeFactLines(Object.fromEntries(facts)) });
}

function RuleDetail({ index }: { index: number }) {
  const { data: rule, error } = useAnswer("rule", { index });
  if (!rule || error) return <Problem error={error} />;
  return (
    <section class="rule" aria-label="Rule">
      <div class="row">
        <h2>{rule.name}</h2>
        <span class="grow">
          <PlaceLink place={rule.place} />
        </span>
        <button onClick={() => test(rule)}>Test this rule</button>
      </div>
      <div class="halves" tabIndex={0}>
        <div>
          <h3>When</h3>
          {rule.criteria.map(({ name, test, required }, place) => (
            <p key={place}>
              <code>{test}</code>{" "}
              <small>{[name, !required && "optional"].filter(Boolean).join(", ")}</small>
            </p>
          ))}
        </div>
        <div>
          <h3>It says one of</h3>
          {rule.lines.map(({ type, text, key, note, then }, place) => (
            <p key={place}>
              {text}{" "}
              <small>{[note, key, type, then && `then ${then}`].filter(Boolean).join(", ")}</small>
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}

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
  const shown = rules.find(({ index }) => index === chosen)?.index ?? rules[0]?.index;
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
            onInput={(event) => setRequest({ search: event.currentTarget.value, filter, from: 0 })}
          />
          <Choices<RuleFilter>
            label="Which rules"
            choices={FILTERS.map(([key, text]) => [
              key,
              `${text} ${counts[key].toLocaleString("en")}`,
            ])}
            value={filter}
            onChange={(key) => setRequest({ search, filter: key, from: 0 })}
          />
        </div>
        <Problem error={error} banner />
        <div class="heading" aria-hidden="true">
          <span>Rule</span>
          <span>Concept</span>
          <span>First line</span>
          <span class="figure" title="In games, since this server started">
            Hits
          </span>
        </div>
        <List
          label="Rules"
          items={rules}
          keyOf={({ index }) => index}
          chosen={shown}
          onChoose={setChosen}
        >
          {({ name, concept, line, hits }) => (
            <>
              <b>{name}</b>
              <code>{concept}</code>
              <small>{line}</small>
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
          onTurn={(first) => setRequest({ ...request, from: first })}
        />
        {shown !== undefined && <RuleDetail index={shown} />}
      </div>
      <Tester pack={pack} />
    </main>
  );
}
