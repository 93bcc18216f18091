import type { Page, PageQuery } from '@tickwright/client';
import { type ReactNode, useEffect, useId, useState } from 'react';

const REFRESH_MS = 5000;
const FIRST_ROWS = 4;
const MORE_ROWS = 16;
const MAX_ROWS = 100;

interface ListingProps<Item> {
  title: string;
  /** What to say when there are no items. */
  empty: string;
  /** Fetches one page of the list. It must be the same function on every render. */
  load(query: PageQuery): Promise<Page<Item>>;
  row(item: Item): ReactNode;
  /** Goes beside the title. */
  action?: ReactNode;
}

/** The newest items of one of the server's lists, kept fresh while the page is in view. */
export function Listing<Item extends { id: string }>(props: ListingProps<Item>): ReactNode {
  const { title, empty, load, row, action } = props;
  const id = useId();
  const [limit, setLimit] = useState(FIRST_ROWS);
  const [page, setPage] = useState<Page<Item> | 'failed'>();

  useEffect(() => {
    let latest = 0;
    async function refresh(): Promise<void> {
      const request = ++latest;
      const answer = await load({ limit }).catch(() => 'failed' as const);
      if (request === latest) setPage(answer);
    }
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => {
      latest++;
      clearInterval(timer);
    };
  }, [load, limit]);

  return (
    <section className="listing" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {action}
      </header>
      {page === 'failed' && <p>The server is not answering. This list will try again.</p>}
      {typeof page === 'object' && (
        <>
          {page.items.length === 0 && <p>{empty}</p>}
          <ul>
            {page.items.map((item) => (
              <li key={item.id}>{row(item)}</li>
            ))}
          </ul>
          {page.next !== null && limit < MAX_ROWS && (
            <button type="button" className="more" onClick={() => setLimit(limit + MORE_ROWS)}>
              Show more
            </button>
          )}
        </>
      )}
    </section>
  );
}
