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
  /** The last good one, perhaps to an earlier request. */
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
        setLast(({ data }) => ({ key, data, error: error as Refusal }));
        if (PASSING.includes((error as Refusal).status)) pause ??= RETRY_MS;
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

/** Runs what a button starts, one at a time, and keeps its refusal. */
export function useAction(): {
  run: (action: () => Promise<void>) => void;
  busy: boolean;
  error?: Refusal;
  clear: () => void;
} {
  const [state, setState] = useState<{ busy: boolean; error?: Refusal }>({ busy: false });
  const clear = () => setState({ busy: false });
  const run = (action: () => Promise<void>) => {
    if (state.busy) return;
    setState({ busy: true });
    action().then(clear, (error: unknown) => setState({ busy: false, error: error as Refusal }));
  };
  return { ...state, run, clear };
}
