import type { ReplayFile } from '@tickwright/client';
import { type ReactNode, useEffect, useRef, useState } from 'react';

interface FileProps {
  onFile(file: File): void;
}

export function ChooseFile({ onFile, children }: FileProps & { children: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button primary" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget: { files } }) => files?.[0] && onFile(files[0])}
      />
    </>
  );
}

/** Takes a file dropped anywhere on the page, and says so while one is held over it. */
export function FileDrop({ onFile }: FileProps): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    function hover(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsOver(true);
    }
    function drop(event: DragEvent): void {
      setIsOver(false);
      const file = event.dataTransfer?.files[0];
      if (file === undefined) return;
      event.preventDefault();
      onFile(file);
    }
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('dragover', hover, { signal });
    window.addEventListener('dragleave', () => setIsOver(false), { signal });
    window.addEventListener('drop', drop, { signal });
    return () => listening.abort();
  }, [onFile]);

  return isOver && <p className="file-drop">Drop it to play it</p>;
}

export function Download({ file, className }: { file: ReplayFile; className: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = URL.createObjectURL(new Blob([file.bytes], { type: 'application/octet-stream' }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);

  return (
    <a href={url} download={file.name} className={className}>
      Download
    </a>
  );
}
