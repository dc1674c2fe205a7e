// Turns taps, drags and keys on a board into choices of places.

export interface Chooser {
  /** Whether a move can start there. */
  canLift(place: HTMLElement): boolean;
  isLifted(place: HTMLElement): boolean;
  /** Lifts the piece there, moves the lifted one there, or with null puts it back. */
  choose(place: HTMLElement | null, wasDragged?: boolean): void;
}

const DRAG_PIXELS = 5;
const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const placeOf = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>('[data-place]') : null;

function drag(source: HTMLElement, press: PointerEvent, chooser: Chooser): void {
  const wasLifted = chooser.isLifted(source);
  if (!wasLifted) chooser.choose(source);
  const piece = source.querySelector('svg')!;
  const home = source.getBoundingClientRect();
  const held = new AbortController();
  let hasMoved = false;

  const on = (type: 'pointermove' | 'pointerup' | 'pointercancel', act: (event: PointerEvent) => void) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), { signal: held.signal });
  const release = () => {
    held.abort();
    piece.classList.remove('dragged');
    piece.style.translate = '';
  };
  on('pointermove', ({ clientX, clientY }) => {
    hasMoved ||= Math.hypot(clientX - press.clientX, clientY - press.clientY) > DRAG_PIXELS;
    if (!hasMoved) return;
    piece.classList.add('dragged');
    piece.style.translate = `${clientX - home.x - home.width / 2}px ${clientY - home.y - home.height / 2}px`;
  });
  on('pointercancel', release);
  on('pointerup', ({ clientX, clientY }) => {
    release();
    const target = placeOf(document.elementFromPoint(clientX, clientY));
    if (target !== source) chooser.choose(target && !chooser.canLift(target) ? target : null, true);
    else if (wasLifted) chooser.choose(null);
  });
}

function neighbour(square: HTMLElement, [rows, columns]: [number, number]): Element | undefined {
  const row = square.parentElement!;
  const indexOf = (element: Element) => [...element.parentElement!.children].indexOf(element);
  return row.parentElement!.children[indexOf(row) + rows]?.children[indexOf(square) + columns];
}

export function listen(board: HTMLElement, chooser: Chooser): void {
  const toggle = (place: HTMLElement) => chooser.choose(chooser.isLifted(place) ? null : place);
  let pressLifted = false;

  board.addEventListener('pointerdown', (event) => {
    const place = placeOf(event.target);
    pressLifted = place !== null && event.button === 0 && event.isPrimary && chooser.canLift(place);
    if (place && pressLifted) drag(place, event, chooser);
  });
  // A move waits for the click, since a touch may be the start of a scroll. A screen reader's has no press.
  board.addEventListener('click', ({ target, detail }) => {
    const place = placeOf(target);
    if (place && (!pressLifted || detail === 0)) toggle(place);
    pressLifted = false;
  });
  board.addEventListener('keydown', (event) => {
    const [place, step] = [placeOf(event.target), STEPS[event.key]];
    if (!place || event.altKey || event.ctrlKey || event.metaKey) return;
    if (step && place.role === 'gridcell') (neighbour(place, step) as HTMLElement | undefined)?.focus();
    else if (event.key === 'Enter' || event.key === ' ') toggle(place);
    else if (event.key === 'Escape') chooser.choose(null);
    else return;
    event.preventDefault();
  });
}
