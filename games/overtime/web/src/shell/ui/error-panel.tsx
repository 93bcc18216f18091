import type { ReactNode } from 'react';
import { Link } from '../navigation.tsx';
import { Card } from './card.tsx';
import type { ErrorMessage } from './error-message.ts';

interface ErrorPanelProps {
  message: ErrorMessage;
  onRetry(): void;
}

export function ErrorPanel({ message, onRetry }: ErrorPanelProps): ReactNode {
  const { title, advice, detail, remedy } = message;
  return (
    <div className="scrim">
      <Card label="Incident report" title={title} tone="red">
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
      </Card>
    </div>
  );
}
