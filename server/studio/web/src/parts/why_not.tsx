import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { FactValue, Pack, WhyNotAnswer } from "../routes";
import type { Answer } from "../server";
import { type NameOf, percent, seconds, valueText } from "../words";
import { Problem, Suggestions } from "./basics";

export interface Asks {
  onWhyNot: (name: string) => void;
}

export function WhyNotButton({ name, onWhyNot }: { name: string } & Asks) {
  return (
    <button class="link why" aria-label={`Why not ${name}?`} onClick={() => onWhyNot(name)}>
      Why not?
    </button>
  );
}

interface WhyNotProps {
  pack: Pack;
  about: string;
  answer: Answer<WhyNotAnswer>;
  nameOf: NameOf;
  onAsk: (about: string) => void;
  /** Offers to make the change that was found. */
  onTry?: (change: FactValue) => void;
}

function Verdict({
  time,
  whyNot,
  nameOf,
  onTry,
}: WhyNotAnswer & Pick<WhyNotProps, "nameOf" | "onTry">) {
  const { name, won, reason, change, was, share } = whyNot;
  const ofDraw = share === null ? "" : `${percent(share)} of the draw`;
  if (won) {
    return (
      <p>
        <b>{name}</b> did win at {seconds(time)}.
      </p>
    );
  }
  return (
    <>
      <p>
        Not <b>{name}</b> at {seconds(time)}, because {reason}.
      </p>
      {change ? (
        <p>
          {share === null || share === 1 ? "It wins" : "It is eligible"} if{" "}
          {change.id === "0" ? "the world" : nameOf(change.id)}'s <code>{change.name}</code> is{" "}
          <b>{valueText(change.value)}</b> rather than {valueText(was)}
          {ofDraw && `, and then has ${ofDraw}`}.{" "}
          {onTry && (
            <button class="link" onClick={() => onTry(change)}>
              Try it
            </button>
          )}
        </p>
      ) : (
        <p class="hint">
          {ofDraw ? `It has ${ofDraw}.` : "No change of one fact was found that lets it win."}
        </p>
      )}
    </>
  );
}

export function WhyNot({ pack, about, answer, nameOf, onAsk, onTry }: WhyNotProps) {
  const names = useId();
  const section = useRef<HTMLElement>(null);
  const [typed, setTyped] = useState(about);
  useEffect(() => {
    setTyped(about);
    if (about) section.current?.scrollIntoView({ block: "nearest" });
  }, [about]);
  const submit = (event: Event) => {
    event.preventDefault();
    onAsk(typed.trim());
  };
  return (
    <section ref={section} class="why-not" aria-label="Why not">
      <form class="row" onSubmit={submit}>
        <label class="row grow">
          <b>Why not</b>
          <input
            class="grow"
            list={names}
            placeholder="a behavior, tactic or rule"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button>Ask</button>
        <Suggestions
          id={names}
          names={[...pack.behaviors, ...pack.tactics].map(({ name }) => name)}
        />
      </form>
      <div role="status" class={answer.fresh ? "" : "stale"}>
        <Problem error={answer.error} />
        {answer.data && !answer.error && <Verdict {...answer.data} nameOf={nameOf} onTry={onTry} />}
      </div>
    </section>
  );
}
