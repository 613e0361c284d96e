import { useEffect, useState } from "preact/hooks";
import { Characters } from "./characters/characters";
import { Curves } from "./curves/curves";
import { isChanged, workingCopies } from "./files/working_copies";
import { Files } from "./files/files";
import { Lines } from "./lines/lines";
import { Live } from "./live/live";
import { Empty, PlaceLink, Problem } from "./parts/basics";
import type { Status } from "./routes";
import { Rules } from "./rules/rules";
import { Sandbox } from "./sandbox/sandbox";
import { hasToken, Revision, setToken, useAnswer } from "./server";
import { savesMade, useKept, type ViewProps } from "./state";
import { Stats } from "./stats/stats";
import { count } from "./words";

const VIEWS = { Live, Stats, Sandbox, Curves, Rules, Lines, Characters, Files };
type ViewName = keyof typeof VIEWS;
const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];

const anchorOf = (view: ViewName) => `#${view.toLowerCase()}`;

function useViewName(): ViewName {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return VIEW_NAMES.find((view) => anchorOf(view) === hash.split("?")[0]) ?? "Live";
}

function TokenForm({ refused, onEnter }: { refused: boolean; onEnter: () => void }) {
  const [token, setTyped] = useState("");
  const enter = (event: Event) => {
    event.preventDefault();
    setToken(token.trim());
    onEnter();
  };
  return (
    <Empty title="This server needs a token">
      <p>
        Enter a line of its <code>--token-file</code>. This tab keeps it until you close it.
      </p>
      <form class="row" onSubmit={enter}>
        <input
          type="password"
          aria-label="Token"
          pattern="[ -~]+"
          required
          autofocus
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button class="primary">Open</button>
      </form>
      {refused && <p class="problem">That token was refused.</p>}
    </Empty>
  );
}

function Header({ view, status }: { view: ViewName; status?: Status }) {
  const unsaved = [...useKept(workingCopies)[0].values()].some(isChanged);
  return (
    <header>
      <h1>
        Wits <span>studio</span>
      </h1>
      <nav>
        {VIEW_NAMES.map((name) => (
          <a key={name} href={anchorOf(name)} aria-current={name === view && "page"}>
            {name}
            {name === "Files" && unsaved && <span title="Unsaved changes"> ●</span>}
          </a>
        ))}
      </nav>
      {status && (
        <p>
          <b>{status.name}</b>
          <code title="The pack's revision">{status.revision.slice(0, 8)}</code>
          <span>
            {count(status.matches.filter(({ recording }) => !recording).length, "session")}
          </span>
          <span class="tag">{status.editable ? "editing" : "read-only"}</span>
          <a href="licenses.txt" target="_blank">
            Licences
          </a>
        </p>
      )}
    </header>
  );
}

function ReloadErrors({ errors }: Pick<Status, "errors">) {
  const [first] = errors;
  if (!first) return null;
  return (
    <p class="problem banner" role="alert">
      The files on disk have {count(errors.length, "error")}, so games keep the last good pack.{" "}
      <PlaceLink place={first} /> {first.message}
    </p>
  );
}

function Content({ view, ...props }: Omit<ViewProps, "pack"> & { view: ViewName }) {
  const { data: pack, error } = useAnswer("pack", {});
  const View = VIEWS[view];
  if (pack) return <View {...props} pack={pack} />;
  return error ? <Problem error={error} banner /> : <p class="empty">Reading the pack</p>;
}

export function App() {
  const view = useViewName();
  const [tokensTried, setTokensTried] = useState(0);
  const [saves] = useKept(savesMade);
  const {
    data: status,
    error,
    fresh,
  } = useAnswer("status", {}, { every: 1000, when: [tokensTried, saves] });
  const locked = error?.status === 401;
  const serving = !error && status?.errors.length === 0 ? status.revision : undefined;
  return (
    <Revision.Provider value={status?.revision ?? ""}>
      <Header view={view} status={status} />
      {!locked && <Problem error={error} banner />}
      {status && <ReloadErrors errors={status.errors} />}
      {locked ? (
        <TokenForm refused={fresh && hasToken()} onEnter={() => setTokensTried(tokensTried + 1)} />
      ) : (
        status && <Content {...{ view, status, serving }} />
      )}
    </Revision.Provider>
  );
}
