import { NumberField, Slider } from "../parts/basics";
import type { Fact, Value } from "../routes";

/** A longer name gets a line of its own, above its control. */
const LONGEST_BESIDE = 14;

interface ControlProps {
  fact: Fact;
  value: Value;
  /** What the fact is until the game sends it. */
  usual: Value;
  /** Of the entities, in the order of their ids. */
  names: string[];
  onChange: (value: Value) => void;
}

/** The whole of a fact's range, unless that is so wide that its usual values would be one pixel. */
export function usefulSpan({ low, high }: Fact, usual: Value): [number, number] {
  const size = typeof usual === "number" ? Math.abs(usual) : 0;
  const reach = size || 100;
  if (low !== null && high !== null && high - low <= 20 * reach) return [low, high];
  const from = Math.max(low ?? Math.min(0, Number(usual)), -2 * reach);
  return [from, Math.min(high ?? Infinity, Math.max(from + reach, size))];
}

function Control({ fact, value, usual, names, onChange }: ControlProps) {
  const label = fact.name;
  switch (fact.type) {
    case "bool":
      return (
        <input
          type="checkbox"
          aria-label={label}
          checked={value === true}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      );
    case "number": {
      const [from, to] = usefulSpan(fact, usual);
      const step = to - from > 5 ? 1 : 10 ** Math.floor(Math.log10((to - from) / 50));
      const { low, high } = fact;
      return <Slider {...{ label, from, to, step, low, high, onChange }} value={Number(value)} />;
    }
    case "symbol":
      return fact.values.length > 0 ? (
        <select
          aria-label={label}
          value={String(value ?? "")}
          onChange={(event) => onChange(event.currentTarget.value || null)}
        >
          {!usual && <option value="">nothing</option>}
          {fact.values.map((symbol) => (
            <option key={symbol}>{symbol}</option>
          ))}
        </select>
      ) : (
        <input
          aria-label={label}
          value={String(value ?? "")}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      );
    case "entity":
      return (
        <select
          aria-label={label}
          value={Number(value)}
          onChange={(event) =>
            onChange(Number(event.currentTarget.value) || (Number(usual) ? 0 : null))
          }
        >
          {["nobody", ...names].map((name, id) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      );
    case "position": {
      if (!Array.isArray(value)) {
        return (
          <button class="link" aria-label={`Set ${label}`} onClick={() => onChange([0, 0, 0])}>
            unknown: set it
          </button>
        );
      }
      const at = value.map(Number);
      return (
        <span class="axes">
          {["x", "y", "z"].map((axis, index) => (
            <NumberField
              key={axis}
              label={`${label}.${axis}`}
              value={at[index] ?? 0}
              onChange={(number) => onChange(at.with(index, number))}
            />
          ))}
        </span>
      );
    }
    case "entities": {
      const members = Array.isArray(value) ? value.map(Number) : [];
      const toggle = (id: number) =>
        onChange(members.includes(id) ? members.filter((each) => each !== id) : [...members, id]);
      return (
        <details>
          <summary aria-label={label}>
            {members.map((id) => names[id - 1]).join(", ") || "nobody"}
          </summary>
          {names.map((name, index) => (
            <label key={index} class="row">
              <input
                type="checkbox"
                checked={members.includes(index + 1)}
                onChange={() => toggle(index + 1)}
              />
              {name}
            </label>
          ))}
        </details>
      );
    }
  }
}

/** `value` is undefined while the fact has its default. */
export function FactControl({ value, ...props }: Omit<ControlProps, "value"> & { value?: Value }) {
  const { name, type } = props.fact;
  const needsLine = name.length > LONGEST_BESIDE || (type === "position" && value !== undefined);
  return (
    <div class={`fact${value === undefined ? "" : " set"}${needsLine ? " long" : ""}`}>
      <span>{name}</span>
      <Control {...props} value={value ?? props.usual} />
      {value !== undefined && (
        <button
          class="link"
          title="Back to its default"
          aria-label={`Reset ${name}`}
          onClick={() => props.onChange(null)}
        >
          ↺
        </button>
      )}
    </div>
  );
}
