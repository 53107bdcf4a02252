/** Follows the pointer from a press until it lets go, even outside the element. */
export function drag(press: PointerEvent, move: (event: PointerEvent, dx: number, dy: number) => void, end?: (moved: boolean) => void): void {
  const listeners = new AbortController(), { signal } = listeners;
  let moved = false;
  addEventListener("pointermove", (event) => {
    const dx = event.clientX - press.clientX, dy = event.clientY - press.clientY;
    moved ||= Math.hypot(dx, dy) > 2; // a click may slip a little
    if (moved) move(event, dx, dy);
  }, { signal });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      listeners.abort();
      end?.(moved);
    }, { signal });
  }
}

/** Where the pointer is in an element, from 0 to 1 on each axis. */
export function pointerFraction(event: MouseEvent, element: Element): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}
