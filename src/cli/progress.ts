const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** Shows on a terminal how far a run is, once it has taken a second. */
export function progressLine(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>) {
  let due = performance.now() + QUIET_MS;
  let text = 'Checking…';
  let shown = false;
  const draw = () => {
    if (!stream.isTTY || performance.now() < due) return;
    due = performance.now() + REDRAW_MS;
    shown = true;
    stream.write(CLEAR_LINE + text);
  };
  // The timer draws while a renderer is awaited, and `update` while the thread is too busy for timers.
  const timer = stream.isTTY ? setInterval(draw, REDRAW_MS) : undefined;
  return {
    update: (done: number, total: number): void => {
      text = `Checked ${done} of ${total} scopes…`;
      draw();
    },
    clear: (): void => {
      clearInterval(timer);
      if (shown) stream.write(CLEAR_LINE);
    },
  };
}
