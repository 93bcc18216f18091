import { openConsole } from './frame.ts';
import { openMailLink } from './mail-links.ts';

void (location.pathname.startsWith('/mail/') ? openMailLink() : openConsole());
