const LONGEST_WAIT_MS = 30_000;

const sleep = (ms: number) => new Promise((wake) => setTimeout(wake, ms));

async function untilVisible(): Promise<void> {
  while (document.hidden)
    await new Promise((wake) => document.addEventListener('visibilitychange', wake, { once: true }));
}

/** Runs `look` after each `everyMs`, while the page is in view, until it gives 'done'.
 * A failure goes to `onFailure`, and doubles the wait. */
export async function poll(
  everyMs: number,
  look: () => Promise<'done' | void>,
  onFailure?: (error: unknown) => void,
): Promise<void> {
  for (let wait = everyMs; ;) {
    await sleep(wait);
    await untilVisible();
    try {
      if ((await look()) === 'done') return;
      wait = everyMs;
    } catch (error) {
      onFailure?.(error);
      wait = Math.max(everyMs, Math.min(2 * wait, LONGEST_WAIT_MS));
    }
  }
}
