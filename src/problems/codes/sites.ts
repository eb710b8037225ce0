export const SITE_CODES = {
  'unusable-page-data': ["A page's date or video could not be used", 'Fix its markup'],
  'canonical-elsewhere': ['Canonicals name another origin', 'Set `baseUrl` to it, or add an alias'],
  'broken-link': ['A 4xx status or a redirect loop', 'Fix the linking page'],
  'crawl-failed': ['A page, the start or robots.txt kept failing', 'Fix it, or disallow it'],
  'crawl-limit': ['`maxPages` or `maxDepth` was passed', 'Raise it, or disallow what never ends'],
  'bad-checkpoint': ["The state file is not this crawl's", 'Delete it, or name another'],
} as const
