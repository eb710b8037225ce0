import type { RoutesManifest } from './manifests.js'

/** The address that each locale of the Pages Router is served under, with no final slash. */
export function localeRoots({ i18n }: RoutesManifest, root: string): Map<string, string> {
  if (!i18n) return new Map()
  const { host, origin } = new URL(root)
  const domains = i18n.domains ?? []
  const ours = domains.find(({ domain }) => domain === host)
  const roots = i18n.locales.map((locale): [string, string] => {
    const home =
      domains.find(({ defaultLocale, locales }) => [defaultLocale, ...locales].includes(locale)) ??
      ours
    const site = home && home !== ours ? `${home.http ? 'http' : 'https'}://${home.domain}` : origin
    const prefix = locale === (home ?? i18n).defaultLocale ? '' : `/${locale}`
    return [locale, site + root.slice(origin.length) + prefix]
  })
  // To give every locale a prefix, Next's manual adds one named "default", which only redirects.
  return new Map(roots.filter(([locale]) => locale !== 'default'))
}
