import type { RunContext } from 'sitemapsmith'

/** Returns a check that warns of the first retired element in a run, and of no other. */
export function retirementNotice<Name extends string>(
  { warn }: RunContext,
  key: string,
  retired: readonly Name[],
): (value: Partial<Record<Name, unknown>>, index?: number) => void {
  const names = new Set<string>(retired)
  let hasWarned = false
  return (value, index) => {
    if (hasWarned) return
    for (const name in value) {
      if (!names.has(name) || value[name] === undefined) continue
      hasWarned = true
      const message = `Google no longer reads ${name}. It does no harm, and can be left out. Only the first retired value is reported; the manual marks the others.`
      const owner = index === undefined ? [key] : [key, index]
      warn({ code: 'retired-element', message, path: [...owner, name] })
      return
    }
  }
}
