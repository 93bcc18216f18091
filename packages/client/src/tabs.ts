const NAME = 'tickwright.session';
/** A message and a lock travel separately, so a turn outlasts its news by this much. */
const HANDOVER_MS = 150;
/** Without locks, a tab that is closed in its turn never says that it has finished. */
const MAX_TURN_MS = 5000;

type Message<News> = { kind: 'busy' | 'idle' } | { kind: 'news'; news: News };

/** The tabs of one site, which take turns and tell each other what came of them. */
export class Tabs<News> {
  readonly #channel = new BroadcastChannel(NAME);
  #ownTurns: Promise<unknown> = Promise.resolve();
  #otherTurn: Promise<void> | undefined;
  #endOtherTurn: (() => void) | undefined;
  #hasTold = false;

  constructor(hear: (news: News) => void) {
    this.#channel.onmessage = ({ data }: MessageEvent<Message<News>>): void => {
      if (data.kind === 'news') hear(data.news);
      else this.#endOtherTurn?.();
      if (data.kind !== 'busy') return;
      this.#otherTurn = new Promise((resolve) => {
        this.#endOtherTurn = resolve;
        setTimeout(resolve, MAX_TURN_MS);
      });
    };
    // Under Node an open channel would keep the process alive.
    (this.#channel as { unref?(): void }).unref?.();
  }

  tell(news: News): void {
    this.#hasTold = true;
    this.#post({ kind: 'news', news });
  }

  /**
   * Runs `work` when no other turn is under way. A page on plain HTTP has no Web Locks, and there
   * two tabs that start in the same instant may both go ahead.
   */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#ownTurns.then(() => this.#locked(work));
    this.#ownTurns = turn.catch(() => {});
    return turn;
  }

  #locked<T>(work: () => Promise<T>): Promise<T> {
    const locks: LockManager | undefined = globalThis.navigator?.locks;
    if (locks === undefined) return this.#announced(work);
    return new Promise((resolve, reject) => {
      const hold = async (): Promise<void> => {
        this.#hasTold = false;
        await work().then(resolve, reject);
        if (this.#hasTold) await new Promise((done) => setTimeout(done, HANDOVER_MS));
      };
      // Locks are refused where storage is.
      locks.request(NAME, hold).catch(() => resolve(this.#announced(work)));
    });
  }

  async #announced<T>(work: () => Promise<T>): Promise<T> {
    await this.#otherTurn;
    this.#post({ kind: 'busy' });
    return work().finally(() => this.#post({ kind: 'idle' }));
  }

  #post(message: Message<News>): void {
    this.#channel.postMessage(message);
  }
}
