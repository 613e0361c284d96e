import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Routes } from "./routes";

const TOKEN_KEY = "wits-token";
const RETRY_MS = 1000;
/** The server is away, or busy. */
const PASSING = [0, 503];

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Kept until the browser's tab is closed. */
export function setToken(token: string): void {
  sessionStorage.setItem(TOKEN_KEY, token);
}

export function hasToken(): boolean {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

/** Fails only with a Refusal. */
export async function ask<R extends keyof Routes>(
  route: R,
  request: Routes[R][0],
): Promise<Routes[R][1]> {
  const token = sessionStorage.getItem(TOKEN_KEY);
  let response, text;
  try {
    response = await fetch(`studio/${route}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(request),
    });
    text = await response.text();
    if (response.ok) return JSON.parse(text) as Routes[R][1];
  } catch {
    throw new Refusal(0, "the server does not answer");
  }
  throw new Refusal(response.status, text.trim());
}

/** Of the pack. When it changes, every answer on the page is fetched again. */
export const Revision = createContext("");

export interface Answer<T> {
  /** The last good one, perhaps to an earlier request. A refusal ends it; an absent server not. */
  data?: T;
  error?: Refusal;
  /** Whether the present request has been answered or refused. */
  fresh: boolean;
}

interface Refresh {
  /** Milliseconds from an answer to the next request. */
  every?: number;
  /** A change of this asks again. */
  when?: unknown;
}

/**
 * Keeps the answer to `request` up to date; null asks nothing. One request is under way at a
 * time, and those overtaken while they wait are dropped, so dragging a slider builds no queue.
 */
export function useAnswer<R extends keyof Routes>(
  route: R,
  request: Routes[R][0] | null,
  { every, when }: Refresh = {},
): Answer<Routes[R][1]> {
  const key = JSON.stringify([route, request, when, useContext(Revision)]);
  const [last, setLast] = useState<{ key?: string; data?: Routes[R][1]; error?: Refusal }>({});
  const turn = useRef(Promise.resolve());

  useEffect(() => {
    if (request === null) return;
    let wanted = true;
    let timer: number | undefined;
    const refresh = async (needed: boolean) => {
      if (!wanted) return;
      let pause = every;
      try {
        if (needed) setLast({ key, data: await ask(route, request) });
      } catch (error) {
        const passing = PASSING.includes((error as Refusal).status);
        setLast(({ data }) => ({ key, data: passing ? data : undefined, error: error as Refusal }));
        if (passing) pause ??= RETRY_MS;
      }
      if (pause) timer = setTimeout(() => enqueue(!document.hidden || !every), pause);
    };
    const enqueue = (needed: boolean) => {
      turn.current = turn.current.then(() => refresh(needed));
    };
    enqueue(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, every]);

  if (request === null) return { fresh: false };
  return { data: last.data, error: last.error, fresh: last.key === key };
}

/**
 * Runs what a button starts, one at a time. Keeps its refusal for as long as the pack stays the
 * same, and so does `subject`, which is whatever else the outcome depends on.
 */
export function useAction(subject: unknown): {
  run: (action: () => Promise<void>) => void;
  busy: boolean;
  error?: Refusal;
} {
  const key = useRef("");
  key.current = JSON.stringify([subject, useContext(Revision)]);
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: Refusal; key?: string }>({
    busy: false,
  });
  const finish = (error?: unknown) => {
    running.current = false;
    setState({ busy: false, error: error as Refusal | undefined, key: key.current });
  };
  const run = (action: () => Promise<void>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    action().then(finish, finish);
  };
  return { run, busy: state.busy, error: state.key === key.current ? state.error : undefined };
}
