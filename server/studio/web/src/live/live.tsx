import { useRef, useState } from "preact/hooks";
import { Empty, Problem } from "../parts/basics";
import { Choice } from "../parts/choice";
import { List } from "../parts/list";
import { type Bounds, MapView, Swatch, Zoom } from "../parts/map";
import { matchOverlay, onGround, type Point } from "../parts/overlay";
import { Speech } from "../parts/speech";
import { Timeline } from "../parts/timeline";
import { WhyNot } from "../parts/why_not";
import type { Entity, Id, Routes } from "../routes";
import { useAnswer } from "../server";
import { Kept, useKept, type ViewProps, watched } from "../state";
import { count, seconds } from "../words";

export const POLL_MS = 300;

const chosenSession = new Kept<Id>("");

/** Only grows, so that the map holds still while NPCs move about. */
function useBounds(points: Point[]): Bounds {
  const seen = useRef({ left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity });
  const bounds = seen.current;
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.min(bounds.bottom, y);
    bounds.top = Math.max(bounds.top, y);
  }
  return bounds.left <= bounds.right ? bounds : { left: 0, right: 0, bottom: 0, top: 0 };
}

/** Closer in, the map follows the chosen NPC. */
function zoomed(all: Bounds, zoom: number, on?: Entity): Bounds {
  if (zoom === 1) return all;
  const { x, y } = on ?? { x: (all.left + all.right) / 2, y: (all.bottom + all.top) / 2 };
  const across = (all.right - all.left) / zoom / 2;
  const up = (all.top - all.bottom) / zoom / 2;
  return { left: x - across, right: x + across, bottom: y - up, top: y + up };
}

function NoGames() {
  return (
    <Empty title="No game is connected">
      <p>Each match that a game starts on this server shows here, with its NPCs on a map.</p>
      <p>
        You need none to try the pack: open the <a href="#sandbox">Sandbox</a>. For a made-up riot
        on the built-in pack, run:
      </p>
      <pre>wits-loadtest --target 127.0.0.1:50051 --npcs 40 --seconds 600</pre>
    </Empty>
  );
}

type WatchReport = Routes["watch"][1];

interface InspectorProps extends Pick<ViewProps, "pack"> {
  session: Id;
  id: Id;
  seen?: WatchReport;
  nameOf: (id: Id) => string;
}

function Inspector({ pack, session, id, seen, nameOf }: InspectorProps) {
  const [question, setQuestion] = useState({ about: "", times: 0 });
  const { about, times } = question;
  const answer = useAnswer("liveWhyNot", about ? { session, id, about } : null, { when: times });
  const ask = (name: string) => setQuestion({ about: name, times: times + 1 });
  if (!seen?.explanation) return <Empty title="Waiting for the game's next tick" />;
  return (
    <>
      <p class="summary">{seen.explanation.summary}</p>
      <WhyNot pack={pack} about={about} answer={answer} nameOf={nameOf} onAsk={ask} />
      <Choice explanation={seen.explanation} nameOf={nameOf} onWhyNot={ask} />
      {seen.lastQuery && <Speech explanation={seen.lastQuery} onWhyNot={ask} />}
    </>
  );
}

function Match({ pack, status, session }: ViewProps & { session: Id }) {
  const [search, setSearch] = useState("");
  const [watch, setWatch] = useKept(watched);
  const id = watch?.session === session ? watch.id : undefined;
  const view = useAnswer("entities", { session, search, around: id }, { every: POLL_MS });
  const sightings = useAnswer("watch", id ? { session, id } : null, { every: POLL_MS });
  const [held, setHeld] = useState<{ view: typeof view.data; seen?: WatchReport } | null>(null);

  const { entities = [], total = 0 } = held?.view ?? view.data ?? {};
  const seen = held ? held.seen : sightings.fresh ? sightings.data : undefined;
  const [zoom, setZoom] = useState(1);
  const followed = useRef<Entity | undefined>(undefined);
  followed.current = entities.find((each) => each.id === id) ?? followed.current;
  const overlay = matchOverlay(entities, seen?.explanation, id);
  const places = [...overlay.aims, ...overlay.places].flatMap(({ at }) =>
    at ? [onGround(at, pack)] : [],
  );
  const bounds = zoomed(useBounds([...entities, ...places]), zoom, followed.current);
  const nameOf = (of: Id) =>
    `${entities.find((each) => each.id === of)?.archetype ?? "entity"} ${of}`;
  const choose = (chosen: Id) => {
    setHeld(null);
    setWatch({ session, id: chosen });
  };
  const npcs = new Set(pack.archetypes.filter(({ npc }) => npc).map(({ name }) => name));
  const npcsFirst = entities.toSorted((a, b) => +npcs.has(b.archetype) - +npcs.has(a.archetype));

  return (
    <main class="three">
      <aside class="pane">
        <div class="tools">
          <select
            aria-label="Session"
            value={session}
            onChange={(event) => chosenSession.set(event.currentTarget.value)}
          >
            {status.sessions.map(({ number, npcs, peer }) => (
              <option key={number} value={number} title={peer}>
                Session {number}: {count(npcs, "NPC")}
              </option>
            ))}
          </select>
          <input
            type="search"
            aria-label="Find entities"
            placeholder="Archetype, id, group or state"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          {total > entities.length && (
            <small>
              {entities.length} of {total.toLocaleString("en")}
              {id && ", the nearest"}. Search for others.
            </small>
          )}
          {view.data && total === 0 && <small>Nobody found.</small>}
        </div>
        <List
          label="Entities"
          items={npcsFirst}
          keyOf={(each) => each.id}
          chosen={id}
          onChoose={choose}
        >
          {(entity) => (
            <>
              <Swatch archetype={entity.archetype} pack={pack} />
              <b>{`${entity.archetype} ${entity.id}`}</b>
              <small>{entity.alive ? entity.option || entity.state : "not alive"}</small>
            </>
          )}
        </List>
      </aside>
      <div class="pane stage">
        <div class="toolbar">
          <Zoom value={zoom} least={1} most={256} onChange={setZoom} />
          <span class="grow hint">
            Game time{" "}
            {seconds(
              seen?.explanation?.time ??
                status.sessions.find((each) => each.number === session)?.time ??
                0,
            )}
            {held && ". The game goes on; only this view is held."}
          </span>
          <button
            aria-pressed={!!held}
            onClick={() => setHeld(held ? null : { view: view.data, seen })}
          >
            {held ? "Resume" : "Hold the view"}
          </button>
        </div>
        <Problem error={view.error ?? sightings.error} banner />
        <MapView
          pack={pack}
          markers={entities.toSorted((a, b) => +(a.id === id) - +(b.id === id))}
          bounds={bounds}
          chosen={id}
          overlay={overlay}
          onChoose={choose}
        />
        {id && (
          <Timeline
            key={id}
            self={id}
            running={seen?.explanation?.options.find(({ chosen }) => chosen)?.name}
            entries={seen?.timeline ?? []}
            now={seen?.explanation?.time ?? 0}
            nameOf={nameOf}
          />
        )}
      </div>
      <aside class="pane inspector">
        {id ? (
          <Inspector key={id} pack={pack} session={session} id={id} seen={seen} nameOf={nameOf} />
        ) : (
          <Empty title="Pick an NPC">
            <p>Choose one in the list or on the map to see what it weighs, and why it acts.</p>
          </Empty>
        )}
      </aside>
    </main>
  );
}

export function Live(props: ViewProps) {
  const [chosen] = useKept(chosenSession);
  const { sessions } = props.status;
  const session = (sessions.find(({ number }) => number === chosen) ?? sessions[0])?.number;
  return session ? <Match key={session} session={session} {...props} /> : <NoGames />;
}
