// Keeps two cores busy without starting every compiler at once.
export const AT_ONCE = 2;

/** Like `Promise.all(items.map(work))`, two at a time. */
export async function inPool(items, work) {
  const results = [];
  const queue = items.entries();
  async function worker() {
    for (const [index, item] of queue) results[index] = await work(item);
  }
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
