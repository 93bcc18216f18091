import { type ReactNode, useEffect, useRef, useState } from 'react';

/** How long a file that is being saved is kept for the browser to read. */
const SAVE_MS = 60_000;

interface FileProps {
  onFile(file: File): void;
}

interface ChooseFileProps extends FileProps {
  className?: string;
  children: ReactNode;
}

export function ChooseFile(props: ChooseFileProps): ReactNode {
  const { onFile, className = 'button primary', children } = props;
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Emptied, so that the same file can be chosen again.
          currentTarget.value = '';
          if (file !== undefined) onFile(file);
        }}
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

/** A file that the page holds in memory. */
interface HeldFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Has the browser download a file now. */
export function saveFile(file: HeldFile): void {
  const link = document.createElement('a');
  link.href = urlOf(file);
  link.download = file.name;
  link.click();
  // Some browsers read the file only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), SAVE_MS);
}

export function Download({ file, className }: { file: HeldFile; className: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = urlOf(file);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);

  return (
    <a href={url} download={file.name} className={className}>
      Download
    </a>
  );
}

function urlOf({ bytes }: HeldFile): string {
  return URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
}
