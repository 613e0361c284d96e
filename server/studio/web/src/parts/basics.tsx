import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Amount, Diagnostic } from "../routes";
import { type Link, showPlace } from "../state";
import { sentence } from "../words";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Problem({ error, banner }: { error?: Error; banner?: boolean }) {
  if (!error) return null;
  return (
    <p class={banner ? "problem banner" : "problem"} role="alert">
      {sentence(error.message)}
    </p>
  );
}

export function PlaceLink({ place }: { place: Link }) {
  return (
    <button type="button" class="link place" onClick={() => showPlace(place)}>
      {place.file}:{place.line}
    </button>
  );
}

interface DiagnosticListProps {
  diagnostics: Diagnostic[];
  /** Leaves out the links, for places that may not be there yet. */
  plain?: boolean;
  /** They are about the editor's text, rather than the disk's. */
  unsaved?: boolean;
}

export function DiagnosticList({ diagnostics, plain, unsaved }: DiagnosticListProps) {
  return (
    <ul>
      {diagnostics.map((each, index) => (
        <li key={index} class={each.level}>
          {plain ? (
            <code>{`${each.file}:${each.line}`}</code>
          ) : (
            <PlaceLink place={{ ...each, unsaved }} />
          )}{" "}
          {each.message}
        </li>
      ))}
    </ul>
  );
}

/** `share` is from 0 to 1. The figure itself must stand beside it. */
export function Bar({ share, strong }: { share: number; strong?: boolean }) {
  return (
    <span class={strong ? "bar strong" : "bar"}>
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

export function AmountText({ amount }: { amount: Amount }) {
  return typeof amount === "string" ? <code>{amount}</code> : <>{amount}</>;
}

export function Holds({ holds }: { holds: boolean }) {
  return (
    <span
      class={holds ? "holds yes" : "holds no"}
      role="img"
      aria-label={holds ? "holds" : "fails"}
    >
      {holds ? "✓" : "✕"}
    </span>
  );
}

export function Suggestions({ id, names }: { id: string; names: string[] }) {
  return (
    <datalist id={id}>
      {names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}

interface ChoicesProps<T> {
  label: string;
  choices: (readonly [T, string])[];
  value: T;
  onChange: (value: T) => void;
}

/** Radio buttons that look like a row of chips. */
export function Choices<T>({ label, choices, value, onChange }: ChoicesProps<T>) {
  const name = useId();
  return (
    <div class="choices" role="radiogroup" aria-label={label}>
      {choices.map(([choice, text]) => (
        <label key={String(choice)}>
          <input
            type="radio"
            name={name}
            checked={choice === value}
            onChange={() => onChange(choice)}
          />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}

interface NumberFieldProps {
  label: string;
  value: number;
  onChange: (value: number) => void;
  low?: number | null;
  high?: number | null;
  whole?: boolean;
}

function rangeText({ low = null, high = null, whole }: NumberFieldProps): string {
  const kind = whole ? "A whole number" : "A number";
  if (low !== null && high !== null) return `${kind} from ${low} to ${high}`;
  if (low !== null) return `${kind} from ${low} up`;
  return high !== null ? `${kind} up to ${high}` : kind;
}

/**
 * Passes on the nearest number that it takes, or for what is no number the one from before.
 * It leaves what is half typed alone, and says so whenever another number is in use.
 */
export function NumberField(props: NumberFieldProps) {
  const { label, value, onChange, low, high, whole } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const [entry, setEntry] = useState<{ asked: number; given: number }>();
  const before = useRef(value);
  const note = useId();
  const take = ({ value: text, valueAsNumber: asked }: HTMLInputElement) => {
    if (typed === null) before.current = value;
    const near = Math.min(Math.max(asked, low ?? -Infinity), high ?? Infinity);
    const given = Number.isNaN(asked) ? before.current : whole ? Math.round(near) : near;
    setTyped(text);
    setEntry({ asked, given });
    onChange(given);
  };
  const differs = entry && entry.asked !== value && (typed !== null || entry.given === value);
  return (
    <>
      <input
        type="number"
        aria-label={label}
        aria-describedby={differs ? note : undefined}
        required
        step={whole ? 1 : "any"}
        min={low ?? undefined}
        max={high ?? undefined}
        value={typed ?? value}
        style={{ "--digits": String(typed ?? value).length }}
        onInput={(event) => take(event.currentTarget)}
        onBlur={() => {
          setTyped(null);
          if (!differs || Number.isNaN(entry.asked)) setEntry(undefined);
        }}
      />
      {differs && (
        <small id={note} class="in-use" role="status">
          {entry.asked !== entry.given && `${rangeText(props)}: `}
          {value} is used.
        </small>
      )}
    </>
  );
}

interface SliderProps extends NumberFieldProps {
  from: number;
  to: number;
  step: number;
}

/** A slider over the useful span, and a field for any other value. */
export function Slider({ from, to, step, ...field }: SliderProps) {
  return (
    <span class="slider">
      <input
        type="range"
        aria-label={field.label}
        min={from}
        max={to}
        step={step}
        value={field.value}
        onInput={(event) => field.onChange(event.currentTarget.valueAsNumber)}
      />
      <NumberField {...field} />
    </span>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  onSubmit?: () => void;
  /** Enter presses the one that submits. Without any, the dialog only tells something. */
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, onSubmit, buttons, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    return () => opener?.focus();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit?.();
  };
  // The rest of a double click, or of a held Enter, was meant for what was shown before.
  const ignoreRepeat = (event: Event, repeats: boolean) => repeats && event.preventDefault();
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form
        onSubmit={submit}
        onKeyDown={(event) => ignoreRepeat(event, event.key === "Enter" && event.repeat)}
      >
        <h2>{title}</h2>
        <div class="content">{children}</div>
        <footer onClick={(event) => ignoreRepeat(event, event.detail > 1)}>
          <button type="button" onClick={onClose}>
            {buttons ? "Cancel" : "Close"}
          </button>
          {buttons}
        </footer>
      </form>
    </dialog>
  );
}

export function useSize(element: RefObject<Element | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}
