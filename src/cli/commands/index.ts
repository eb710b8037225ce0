import type { Command } from 'commander'
import { destinationAt } from '../../config/assemble.js'
import { findConfig } from '../../config/config-file.js'
import { failure } from '../../protocol/error.js'
import { parseChildName } from '../../protocol/file-names.js'
import { optionsSchema } from '../../protocol/options.js'
import type { BuildFlags } from '../build-flags.js'
import { addFlags } from '../flags.js'
import { runBuild } from '../run-build.js'

export function addIndex(program: Command): void {
  const { baseUrl, filesUrl, name, pretty } = optionsSchema.shape
  const command = program
    .command('index')
    .summary('Write the index over children that separate runs built.')
    .argument('<folder>', 'A folder, or s3://bucket/prefix.')
    .option('-c, --config <file>', 'The config file, if not the one in the current folder.')
    .addHelpText(
      'after',
      `
Example:
  sitemapsmith build --only products --index never &
  sitemapsmith build --only articles --index never &
  wait && sitemapsmith index public`,
    )
    .action(async (out: string, flags: BuildFlags & { name?: string }) => {
      const config = flags.config ?? findConfig()
      const site =
        flags.baseUrl ??
        (config === undefined
          ? (flags.filesUrl ?? (await originOfPages(out, flags.name)))
          : undefined)
      await runBuild([], {
        ...flags,
        config,
        out,
        baseUrl: site,
        only: [],
        index: 'always',
        indexNow: false,
      })
    })
  addFlags(command, 'Options:', { baseUrl, filesUrl, name, pretty })
  command
    .option('--stylesheet [address]', optionsSchema.shape.stylesheet.description)
    .option('--robots', 'Name the index in the robots.txt beside it.')
    .option('--dry-run', 'Report, but change nothing.')
    .option('--json', 'Print the report to stdout.')
    .option('-q, --quiet', 'Print errors only.')
}

async function originOfPages(out: string, set = 'sitemap'): Promise<string> {
  const [{ folder }, { PublishedFile }, place] = await Promise.all([
    import('../../publish/folder.js'),
    import('../../publish/published.js'),
    destinationAt(out),
  ])
  const destination = typeof place === 'string' ? folder(place) : place
  for (const name of (await destination.list(set)).sort()) {
    const file = parseChildName(set, name) && (await PublishedFile.read(destination, name))
    for (const { loc } of file?.set === set ? file.items() : []) return new URL(loc).origin
  }
  throw failure(
    'empty',
    `There are no files of the set "${set}" here. Check the folder, and --name.`,
    { source: out },
  )
}
