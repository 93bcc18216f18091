import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/app.tsx';
import './shell/ui/base.css';
import './shell/lobby/home.css';
import './shell/online/online.css';
import './shell/lobby/notice-board.css';
import './shell/viewer/viewer.css';

const root = document.getElementById('root');
if (root === null) throw new Error('The page has no #root element');

createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
