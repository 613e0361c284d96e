import { useState } from "preact/hooks";
import { Empty } from "../parts/basics";
import { Choice } from "../parts/choice";
import { Speech } from "../parts/speech";
import { WhyNot } from "../parts/why_not";
import type { Id, MatchRef, Moment, TrackAnswer } from "../routes";
import { useAnswer } from "../server";
import type { ViewProps } from "../state";
import type { NameOf } from "../words";
import { takeQuestion } from "./cursor";
import { HandOver } from "./hand_over";

interface InspectorProps extends ViewProps {
  id?: Id;
  match: MatchRef;
  moment: Moment;
  track?: TrackAnswer;
  held: boolean;
  nameOf: NameOf;
}

export function Inspector(props: InspectorProps) {
  const { pack, status, id, match, moment, track, held, nameOf } = props;
  const { tick, time, explanation } = moment;
  const speaks = !!explanation?.queries.length;
  // While the track catches up, it may be of a later tick.
  const earlier = track?.asked && track.asked <= tick ? track : undefined;
  const speech = speaks ? explanation : earlier?.speech;
  const here = { match, tick, asked: speaks ? tick : earlier?.asked };

  // A held view asks about each tick that it comes to. One that follows the game keeps its answer.
  const [question, setQuestion] = useState(() => ({ about: takeQuestion(), at: here }));
  const { about } = question;
  const at = held ? here : question.at.match.run === match.run && question.at;
  const answer = useAnswer("matchWhyNot", id && about && at ? { ...at, id, about } : null);
  const ask = (name: string) => setQuestion({ about: name, at: here });

  return (
    <aside class="pane inspector">
      {!id && (
        <Empty title="Pick an NPC">
          <p>Choose one in the list or on the map to see what it weighs, and why it acts.</p>
        </Empty>
      )}
      {explanation && explanation.id === id && (
        <>
          <p class="summary">{explanation.summary}</p>
          {explanation.exists && (
            <>
              <HandOver
                {...{ match, tick, time, id }}
                who={nameOf(id)}
                ground={pack.ground}
                editable={status.editable}
              />
              <WhyNot pack={pack} about={about} answer={answer} nameOf={nameOf} onAsk={ask} />
              <Choice explanation={explanation} nameOf={nameOf} onWhyNot={ask} />
              {speech && <Speech explanation={speech} onWhyNot={ask} />}
            </>
          )}
        </>
      )}
    </aside>
  );
}
