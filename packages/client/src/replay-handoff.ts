import { ReplayError } from './replay-file.ts';

/**
 * Where a replay is handed over. Archived pages read what newer ones write, so these names and the
 * value's shape never change.
 */
const DATABASE = 'tickwright-handoff';
const STORE = 'files';
const KEY = 'replay';

/** A replay from the player's own disk. */
export interface ReplayFile {
  /** The file's name, for downloading it again. */
  name: string;
  /** The file's contents. */
  bytes: Uint8Array<ArrayBuffer>;
}

/**
 * Keeps one replay in the browser, in place of the last, for another page of this site to play:
 * the one that has its rules. Only bytes pass; code comes from the server alone.
 */
export async function handOffReplay({ name, bytes }: ReplayFile): Promise<void> {
  try {
    await transact('readwrite', (store) => store.put({ name, bytes }, KEY));
  } catch (cause) {
    const message = 'The browser refused to keep the file for the page that can play it.';
    throw new ReplayError(message, { cause });
  }
}

/** The replay last handed off, if any. It stays, so that a reload finds it again. */
export async function handedReplay(): Promise<ReplayFile | undefined> {
  const found = await transact('readonly', (store) => store.get(KEY)).catch(() => undefined);
  return typeof found?.name === 'string' && found.bytes instanceof Uint8Array ? found : undefined;
}

async function transact<T>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = (): void => void opening.result.createObjectStore(STORE);
    opening.onsuccess = (): void => resolve(opening.result);
    opening.onerror = (): void => reject(opening.error);
  });
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    // The page is about to be left, so a write has to be committed, not only accepted.
    transaction.oncomplete = (): void => resolve(request.result);
    transaction.onabort = (): void => reject(transaction.error);
  }).finally(() => database.close());
}
