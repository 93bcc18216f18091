import type { Page } from '@tickwright/client';
import { box, type Child, element, link, replaceIfChanged } from './dom.ts';
import { follow, type LiveData, type Visit } from './screen.ts';
import { get } from './server.ts';

const PAGE_ROWS = 25;

export interface Column<Row> {
  /** The heading, which is empty for a column of buttons. */
  title: string;
  cell(row: Row): Child | Child[];
  isNumber?: boolean;
}

/** A table whose rows can be shown again and again, changing only the cells that differ. */
export class Table<Row> {
  readonly element: HTMLElement;
  readonly #columns: Column<Row>[];
  readonly #body = element('tbody');
  #rows = new Map<unknown, HTMLTableRowElement>();

  constructor(ariaLabel: string, columns: Column<Row>[]) {
    this.#columns = columns;
    const titles = columns.map((column) =>
      element(
        'th',
        { scope: 'col', className: classOf(column) },
        column.title || element('span', { className: 'unseen' }, 'Actions'),
      ),
    );
    const head = element('thead', {}, element('tr', {}, ...titles));
    this.element = element('table', { ariaLabel, hidden: true }, head, this.#body);
  }

  show(rows: Row[], keyOf: (row: Row) => unknown): void {
    const shown = new Map(rows.map((row) => [keyOf(row), this.#row(row, keyOf(row))]));
    for (const [key, line] of this.#rows) if (!shown.has(key)) line.remove();
    for (const [index, line] of [...shown.values()].entries()) {
      const there = this.#body.children.item(index);
      if (there !== line) this.#body.insertBefore(line, there);
    }
    this.#rows = shown;
    this.element.hidden = rows.length === 0;
  }

  #row(row: Row, key: unknown): HTMLTableRowElement {
    const line = this.#rows.get(key) ?? element('tr');
    for (const [index, column] of this.#columns.entries()) {
      const content = box('cell', ...[column.cell(row)].flat());
      const cell = element('td', { className: classOf(column) }, content);
      // A narrow screen shows the title beside each cell.
      cell.dataset.title = column.title;
      const old = line.cells.item(index);
      if (old === null) line.append(cell);
      else replaceIfChanged(old, cell);
    }
    return line;
  }
}

interface ListOptions<Row> {
  title: string;
  path: string;
  columns: Column<Row>[];
  /** What to say when there are no rows. */
  empty: string;
  everyMs?: number;
}

/** One page of a list. The address holds its cursor and search, so Back gives the page before. */
export function pagedList<Row extends { id: string | number }>(
  visit: Visit,
  { title, path, columns, empty, everyMs }: ListOptions<Row>,
): LiveData & { parts: Child[] } {
  const table = new Table(title, columns);
  const note = element('p', { className: 'empty' }, 'Loading…');
  const foot = box('', box('pager'));
  const isFirst = !visit.query.has('after');
  const query = (after: string | null): URLSearchParams => {
    const search = visit.query.get('search');
    return new URLSearchParams({ ...(search && { search }), ...(after && { after }) });
  };
  const live = follow(visit, {
    everyMs,
    load: () => get<Page<Row>>(`${path}?limit=${PAGE_ROWS}&${query(visit.query.get('after'))}`),
    show({ items, next }) {
      table.show(items, (row) => row.id);
      note.textContent = items.length > 0 ? '' : isFirst ? empty : 'There are no more.';
      const pager = box(
        'pager',
        !isFirst && link(`?${query(null)}`, 'First page', 'button'),
        next !== null && link(`?${query(next)}`, 'Next page', 'button'),
      );
      for (const old of foot.children) replaceIfChanged(old, pager);
    },
  });
  return { ...live, parts: [...live.errorLines, box('card flush', table.element, note), foot] };
}

function classOf<Row>({ title, isNumber }: Column<Row>): string {
  return isNumber ? 'number' : title ? '' : 'buttons';
}
