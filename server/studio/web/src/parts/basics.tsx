import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../routes";
import { showPlace } from "../state";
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

export function PlaceLink({ place }: { place: Place }) {
  return (
    <button type="button" class="link place" onClick={() => showPlace(place)}>
      {place.file}:{place.line}
    </button>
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

/** Passes on only numbers within its bounds, and leaves what is half typed alone. */
export function NumberField({ label, value, onChange, low, high, whole }: NumberFieldProps) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="number"
      aria-label={label}
      required
      step={whole ? 1 : "any"}
      min={low ?? undefined}
      max={high ?? undefined}
      value={typed ?? value}
      onInput={({ currentTarget: field }) => {
        setTyped(field.value);
        if (field.validity.valid) onChange(field.valueAsNumber);
      }}
      onBlur={() => setTyped(null)}
    />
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
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        <div class="content">{children}</div>
        <footer>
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
