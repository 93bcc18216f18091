import type { ReactNode } from 'react';
import { Link } from '../navigation.tsx';
import { Memo } from './memo.tsx';
import type { Trouble } from './trouble.ts';

interface TroublePanelProps {
  trouble: Trouble;
  onRetry(): void;
}

export function TroublePanel({ trouble, onRetry }: TroublePanelProps): ReactNode {
  const { title, advice, detail, remedy } = trouble;
  return (
    <div className="scrim">
      <Memo label="Incident report" title={title} tone="red">
        <p>{advice}</p>
        {detail && <p className="detail">{detail}</p>}
        <div className="actions">
          {remedy && (
            <button
              type="button"
              className="button primary"
              onClick={remedy.action === 'retry' ? onRetry : () => location.reload()}
            >
              {remedy.label}
            </button>
          )}
          <Link to="/" className={remedy ? 'button' : 'button primary'} isBack>
            Back to the lobby
          </Link>
        </div>
      </Memo>
    </div>
  );
}
