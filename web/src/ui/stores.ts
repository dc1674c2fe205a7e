// What a browser keeps. A tab has its own value, and a new tab takes up the latest.

/** A browser may refuse either store. */
export function inStores<Value>(use: (store: Storage) => Value): Value[] {
  return (['sessionStorage', 'localStorage'] as const).flatMap((name) => {
    try {
      return [use(window[name])];
    } catch {
      return [];
    }
  });
}

export const kept = (key: string) => inStores((store) => store.getItem(key)).find(Boolean) ?? null;
