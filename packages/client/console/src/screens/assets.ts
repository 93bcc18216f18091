import type { Schemas } from '@tickwright/client';
import { aside, box, button, code, element, errorLine, fill, paragraph } from '../dom.ts';
import { describeError, fileSize } from '../format.ts';
import { confirm, field, form, input } from '../forms.ts';
import { follow, header, type LiveData, type Screen } from '../screen.ts';
import { api, send, session } from '../server.ts';
import { loadSlots, type Slot } from '../slots.ts';

type Asset = Schemas['Asset'];

const MAX_BYTES = 4 << 20;
const UPLOAD_TIMEOUT_MS = 90_000;
const ACCEPTED = { image: '.png,.jpg,.jpeg,.webp', audio: '.ogg,.opus,.wav,.mp3' };

export const assets: Screen = (visit) => {
  const grid = box('assets');
  const slotError = errorLine();
  const slots = loadSlots().catch((error): Slot[] => {
    slotError.textContent = describeError(error);
    return [];
  });
  const live: LiveData = follow(visit, {
    load: () => Promise.all([slots, api.listAssets()]),
    show([slots, uploaded]) {
      const focused = document.activeElement?.closest('section')?.ariaLabel;
      const ids = new Set([...slots, ...uploaded].map(({ id }) => id));
      const cards = [...ids].map((id) => {
        const isIt = (it: { id: string }): boolean => it.id === id;
        return card(id, slots.find(isIt), uploaded.find(isIt), live);
      });
      const empty = element('p', { className: 'card empty' }, 'Nothing has been uploaded.');
      fill(grid, ...cards, cards.length === 0 && empty);
      cards
        .find((it) => it.ariaLabel === focused)
        ?.querySelector('button')
        ?.focus();
    },
  });
  const summary =
    'PNG, JPEG or WebP images of up to 4,096 pixels a side, and Ogg, WAV or MP3 sounds, up to 4 MiB each. Players get a change when they next load the page.';
  return [header('Assets', summary), slotError, ...live.errorLines, grid, byName(live)];
};

function card(
  id: string,
  slot: Slot | undefined,
  asset: Asset | undefined,
  live: LiveData,
): HTMLElement {
  const refusal = errorLine();
  if (slot && asset && !asset.content_type.startsWith(slot.kind)) {
    refusal.textContent = `The game expects ${slot.kind === 'image' ? 'an image' : 'a sound'} here.`;
  }
  const accept = slot ? ACCEPTED[slot.kind] : Object.values(ACCEPTED).join();
  const chooser = input({ type: 'file', hidden: true, accept });
  chooser.onchange = async () => {
    refusal.textContent = '';
    await upload(id, chooser).then(live.refresh, (error) => refusal.append(describeError(error)));
    // Choosing the same file again, once it is mended, must count as a change.
    chooser.value = '';
  };
  const actions = box(
    'actions',
    button(asset ? 'Replace' : 'Upload', () => chooser.click()),
    asset ? button('Remove', () => askToRemove(id, live)) : null,
  );
  return element(
    'section',
    { className: 'card', ariaLabel: id },
    box('preview', preview(asset)),
    box(
      '',
      element('h2', {}, id),
      aside(slot?.description ?? 'Not among the game’s listed slots.'),
    ),
    asset ? paragraph(describe(asset)) : null,
    refusal,
    chooser,
    actions,
  );
}

function preview(asset: Asset | undefined): Node {
  if (asset === undefined) return aside('Nothing uploaded');
  const { id, url: src, content_type } = asset;
  return content_type.startsWith('image/')
    ? element('img', { loading: 'lazy', src, alt: `Preview of ${id}` })
    : element('audio', { preload: 'metadata', src, controls: true, ariaLabel: `Preview of ${id}` });
}

function describe({ content_type, width, height, bytes }: Asset): string {
  const size = width === null ? [] : [`${width} × ${height}`];
  return [content_type, ...size, fileSize(bytes)].join(' · ');
}

function askToRemove(id: string, live: LiveData): void {
  const submit = () => send('DELETE', pathOf(id)).then(live.refresh);
  confirm(
    { title: 'Remove this asset?', verb: 'Remove', submit },
    paragraph('The game goes back to what is built in for ', code(id), '.'),
  );
}

function byName(live: LiveData): HTMLElement {
  const name = input({ autocapitalize: 'none', placeholder: 'lower-case-and-hyphens' });
  const chooser = input({ type: 'file', accept: Object.values(ACCEPTED).join() });
  const submit = async (): Promise<void> => {
    await upload(name.value.trim(), chooser);
    fields.reset();
    await live.refresh();
  };
  const fields = form(
    { verb: 'Upload', submit },
    box('pair', field('Name', name), field('File', chooser)),
  );
  const title = 'Upload under any name';
  return element(
    'section',
    { className: 'card', ariaLabel: title },
    element('h2', {}, title),
    fields,
  );
}

async function upload(id: string, chooser: HTMLInputElement): Promise<void> {
  const body = chooser.files?.[0];
  if (body === undefined) return;
  // The server would stop reading, which a browser may report as a lost connection.
  if (body.size > MAX_BYTES) throw new Error(`the file is larger than ${fileSize(MAX_BYTES)}`);
  const signal = AbortSignal.timeout(UPLOAD_TIMEOUT_MS);
  await session.fetch(pathOf(id), { method: 'PUT', body, signal });
}

function pathOf(id: string): string {
  return `/api/admin/assets/${encodeURIComponent(id)}`;
}
