import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

interface Props {
  /** Its name for a screen reader, if it shows no text, and its tooltip. */
  title?: string;
  icon?: LucideIcon;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
  children?: ComponentChildren;
  onClick(event: MouseEvent): unknown;
}

export function Button({ title, icon: Icon, pressed, children, ...rest }: Props) {
  const icon = useMemo(() => Icon && <Icon size={14} aria-hidden="true" />, [Icon]);
  return (
    <button type="button" title={title} aria-label={children ? undefined : title} aria-pressed={pressed} {...rest}>
      {icon}
      {children}
    </button>
  );
}

export function Tabs<T extends string>({ label, names, current, onPick }: { label: string; names: readonly T[]; current: T; onPick(name: T): void }) {
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {names.map((name) => <button key={name} type="button" role="tab" aria-selected={name === current} onClick={() => onPick(name)}>{name}</button>)}
    </div>
  );
}
