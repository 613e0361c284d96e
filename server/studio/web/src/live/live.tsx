import { useRef, useState } from "preact/hooks";
import { Empty, Problem } from "../parts/basics";
import { List } from "../parts/list";
import { Swatch } from "../parts/map";
import type { Extent, ListedMatch, Moment } from "../routes";
import { useKept, type ViewProps } from "../state";
import { count, sentence } from "../words";
import { type Cursor, cursor, follow } from "./cursor";
import { useMoment } from "./moment";
import { mapPackOf, Stage } from "./stage";

export function NoGames() {
  return (
    <Empty title="No game is connected">
      <p>
        Each match that a game starts on this server shows here, with its NPCs on a map. So does a
        recording, with <code>--open</code>.
      </p>
      <p>
        You need none to try the pack: open the <a href="#sandbox">Sandbox</a>. For a made-up riot
        on the built-in pack, run:
      </p>
      <pre>wits-loadtest --target 127.0.0.1:50051 --npcs 40 --seconds 600</pre>
    </Empty>
  );
}

export function MatchChoice({ name, matches }: { name: string; matches: ListedMatch[] }) {
  return (
    <select
      aria-label="Match"
      title={name}
      value={name}
      onChange={(event) => follow(event.currentTarget.value)}
    >
      {!matches.some((each) => each.name === name) && <option value={name}>{name}: ended</option>}
      {matches.map((each) => (
        <option key={each.name} value={each.name} title={each.peer}>
          {each.recording
            ? `${each.name.split("/").at(-1) ?? ""}: a recording`
            : `${each.name}: ${count(each.npcs, "NPC")}`}
        </option>
      ))}
    </select>
  );
}

function EntityList({ moment, at }: { moment: Moment; at: Cursor }) {
  const { entities, total } = moment.found ?? moment.map;
  const pack = mapPackOf(moment);
  const npcs = new Set(pack.archetypes.filter(({ npc }) => npc).map(({ name }) => name));
  return (
    <>
      {total > entities.length && (
        <small class="count">
          {entities.length} of {total.toLocaleString("en")}
          {at.id && ", the nearest"}. Search for others.
        </small>
      )}
      {total === 0 && <small class="count">Nobody found.</small>}
      <List
        label="Entities"
        items={entities.toSorted((a, b) => +npcs.has(b.archetype) - +npcs.has(a.archetype))}
        keyOf={(each) => each.id}
        chosen={at.id}
        onChoose={(id) => cursor.set({ ...at, id })}
      >
        {(entity) => (
          <>
            <Swatch archetype={entity.archetype} pack={pack} />
            <b>{`${entity.archetype} ${entity.id}`}</b>
            <small>{entity.alive ? entity.option || entity.state : "not alive"}</small>
          </>
        )}
      </List>
    </>
  );
}

interface NoticeProps {
  at: Cursor;
  listed?: ListedMatch;
  extent?: Extent;
  moment?: Moment;
}

/** Says so whenever what is shown is not simply the match as it goes on. */
function Notices({ at, listed, extent, moment }: NoticeProps) {
  const replaced = listed?.recording ? "The file has been replaced" : "The match has been resumed";
  const notices = [
    extent?.standing === "ended" && "This match has ended, or has moved to another server.",
    extent?.standing === "superseded" && `${replaced} since. These ticks are from before.`,
    extent &&
      at.tick !== undefined &&
      (at.tick < extent.first || at.tick > extent.last) &&
      moment &&
      `Tick ${at.tick} is not among those kept. This is the nearest.`,
    listed?.caveat && `${sentence(listed.caveat)}.`,
    moment?.differs && "This version of Wits decides this tick otherwise than was recorded.",
  ];
  return notices.filter(Boolean).map((notice, index) => (
    <p key={index} class="notice banner" role="status">
      {notice}
    </p>
  ));
}

function Match({ at, ...view }: ViewProps & { at: Cursor & { name: string } }) {
  const { matches } = view.status;
  const [search, setSearch] = useState("");
  const { extent, moment, error } = useMoment(at, search);
  const listed = matches.find(({ name }) => name === at.name);
  const other = matches.find(({ name }) => name !== at.name);
  const notices = <Notices {...{ at, listed, extent, moment }} />;
  return (
    <main class="three live">
      <aside class="pane">
        <div class="tools">
          <MatchChoice name={at.name} matches={matches} />
          <input
            type="search"
            aria-label="Find entities"
            placeholder="Archetype, id, group or state"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </div>
        {moment && <EntityList moment={moment} at={at} />}
      </aside>
      {extent && moment ? (
        <Stage {...{ ...view, at, extent, moment }} recording={!!listed?.recording}>
          {error?.status !== 0 && <Problem error={error} banner />}
          {notices}
        </Stage>
      ) : (
        <div class="pane nothing">
          {notices}
          <Empty title={error || !extent ? at.name : "Waiting for a tick"}>
            {error && <p role="status">{sentence(error.message)}.</p>}
            {!error && extent && extent.last < extent.first && !listed?.recording && (
              <p>The game has connected, and has sent none yet.</p>
            )}
            {error && listed && at.tick !== undefined && (
              <button onClick={() => follow(at.name, at.id)}>Go to the latest</button>
            )}
            {error && !listed && (
              <button onClick={() => follow()}>{other ? "Show another match" : "Close"}</button>
            )}
          </Empty>
        </div>
      )}
    </main>
  );
}

export function Live(view: ViewProps) {
  const [at] = useKept(cursor);
  const { matches } = view.status;
  // Until something is chosen, a match that ends gives way to the next.
  const shown = useRef<string | undefined>(undefined);
  if (!matches.some(({ name }) => name === shown.current)) shown.current = matches[0]?.name;
  const name = at.name ?? shown.current;
  return name === undefined ? <NoGames /> : <Match key={name} at={{ ...at, name }} {...view} />;
}
