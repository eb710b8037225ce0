import type { RunContext } from 'sitemapsmith'

/** Returns a check that warns of the first retired element in a run, and of no other. */
export function retirementNotice<Name extends string>(
  { warn }: RunContext,
  retired: readonly Name[],
): (value: Partial<Record<Name, unknown>>, path: () => string) => void {
  const names = new Set<string>(retired)
  let hasWarned = false
  return (value, path) => {
    if (hasWarned) return
    for (const name in value) {
      if (!names.has(name) || value[name] === undefined) continue
      hasWarned = true
      const message = `Google no longer reads ${retired.join(', ')}. They do no harm, and can be left out.`
      warn({ code: 'retired-element', message, field: `${path()}.${name}` })
      return
    }
  }
}
