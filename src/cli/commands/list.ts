import { type Command, Option } from 'commander'
import { readRecords } from '../../build/read-source.js'
import { detachedContext } from '../../build/source.js'
import { readSitemap } from '../../read/reader.js'
import { URL_CHILDREN } from '../../read/url-element.js'
import { formatDecimal } from '../../util/decimal.js'
import type { Fields } from '../../util/plain-data.js'
import { addReadFlags, type ReadFlags, readOptionsOf, sitemapInput } from '../read-flags.js'
import { print, printable } from '../terminal.js'

type Format = 'urls' | 'jsonl' | 'csv'

export function addList(program: Command): void {
  addReadFlags(program.command('list'))
    .summary("Print a sitemap's URLs or entries.")
    .argument('<input>', 'A path, an address, or - for stdin.')
    .addOption(
      new Option('--format <format>', 'jsonl and csv print whole entries, which build takes back.')
        .choices(['urls', 'jsonl', 'csv'])
        .default('urls'),
    )
    .addHelpText(
      'after',
      '\nExample:\n  sitemapsmith list https://example.com/sitemap.xml --format csv > pages.csv',
    )
    .action(async (input: string, flags: ReadFlags & { format: Format }) => {
      const { options } = await readOptionsOf(flags)
      const columns = [...URL_CHILDREN, ...options.extensions.map(({ key }) => key), 'foreign']
      const { heading, render } = await formatter(flags.format, columns)
      let before = heading
      for await (const records of readRecords(
        readSitemap(sitemapInput(input), options),
        detachedContext(),
      )) {
        if (records.length > 0 || before)
          await print(before + render(records.map(({ entry }) => entry as Fields)))
        before = ''
      }
    })
}

async function formatter(
  format: Format,
  columns: readonly string[],
): Promise<{ heading: string; render: (entries: Fields[]) => string }> {
  if (format !== 'csv') {
    const line =
      format === 'jsonl'
        ? JSON.stringify
        : ({ loc }: Fields) => (typeof loc === 'string' ? printable(loc) : '')
    return { heading: '', render: (entries) => entries.map((entry) => `${line(entry)}\n`).join('') }
  }
  const { default: Papa } = await import('papaparse')
  const cell = (name: string, value: unknown): unknown =>
    value === undefined || URL_CHILDREN.includes(name) ? value : JSON.stringify(value)
  // An apostrophe keeps a spreadsheet from running the cell as a formula. `build` takes it off.
  const rows = (cells: unknown[][]): string =>
    cells.length === 0
      ? ''
      : `${Papa.unparse(cells, { newline: '\n', escapeFormulae: /^[=+\-@\t\r']/ })}\n`
  const text = (value: unknown): unknown =>
    typeof value === 'number' ? formatDecimal(value) : value
  return {
    heading: rows([[...columns]]),
    render: (entries) =>
      rows(entries.map((entry) => columns.map((name) => text(cell(name, entry[name]))))),
  }
}
