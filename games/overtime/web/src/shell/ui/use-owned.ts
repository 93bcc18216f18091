import { useEffect, useState } from 'react';

/** What `open` gives, which is closed when `open` changes or the component goes. Null at first. */
export function useOwned<T extends { close(): void }>(open: () => T): T | null {
  const [owned, setOwned] = useState<T | null>(null);
  useEffect(() => {
    const opened = open();
    setOwned(opened);
    return () => opened.close();
  }, [open]);
  return owned;
}
