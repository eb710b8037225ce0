import type { Build } from '../build/build.js'
import { failure } from '../problems/error.js'
import type { FileReport } from '../problems/report.js'
import { entryFileName, parseChildName } from '../protocol/file-names.js'
import type { Inventory } from './inventory.js'

export interface KeptChild extends FileReport {
  child: { group: string; lastmod: string | undefined }
}

/** The published children of the groups that a partial build leaves alone. */
export async function keptChildren(
  build: Build,
  rebuilt: readonly string[],
  inventory: Inventory,
): Promise<KeptChild[]> {
  const { set, entry, listed } = inventory
  const isJoining = rebuilt.length === 0
  const hasOwnRoot =
    rebuilt.includes('') || inventory.names.some((name) => parseChildName(set, name)?.group === '')
  if (entry === 'urlset' && !hasOwnRoot && build.plan.settings.index !== 'never') {
    const message = `The published ${entryFileName(set)} holds its pages itself, and an index would replace them. Build the whole set once, or delete that file if the groups have its pages.`
    throw failure('needs-full-build', message)
  }

  // A file that the index does not list may be a killed build's leftover. Joining trusts them all.
  const candidates = entry === 'index' && !isJoining ? [...listed.keys()] : inventory.names
  const kept: KeptChild[] = []
  for (const name of candidates) {
    const { group, gzip } = parseChildName(set, name) ?? {}
    if (group === undefined || rebuilt.includes(group)) continue
    const file = await inventory.read(name)
    const isDamaged = file ? !file.isWhole && (file.set === set || file.content.length === 0) : true
    if (isDamaged) {
      const message = `${name} is ${file ? 'cut off' : 'missing'}, so the index cannot list it. Build its group again.`
      throw failure('damaged-child', message)
    }
    if (file?.set !== set) continue
    if (gzip && candidates.includes(name.slice(0, -'.gz'.length))) {
      throw failure(
        'damaged-child',
        `${name} is there both with and without gzip. Build its group again.`,
      )
    }
    const { urls, bytes, lastmod } = file.survey()
    kept.push({ name, urls, bytes, status: 'unchanged', child: { group, lastmod } })
  }
  return kept
}

/** Groups in the order that the plan declares them, then any others by name. */
export function childOrder({ plan }: Build): (a: FileReport, b: FileReport) => number {
  const declared = ['', ...plan.groups.keys()]
  const keyOf = ({ name }: FileReport): [number, string, number] => {
    const { group = '', number = 0 } = parseChildName(plan.settings.name, name) ?? {}
    return [declared.includes(group) ? declared.indexOf(group) : declared.length, group, number]
  }
  return (a, b) => {
    const [[rankA, groupA, numberA], [rankB, groupB, numberB]] = [keyOf(a), keyOf(b)]
    return rankA - rankB || Number(groupA > groupB) - Number(groupA < groupB) || numberA - numberB
  }
}
