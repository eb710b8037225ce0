export const PUBLISHING_CODES = {
  'write-failed': ['The disk or the store refused', 'See the message'],
  locked: ['Another build has held the lock for ten minutes', 'Let it finish, or stop it'],
  'name-taken': [
    "The file is another set's, or another tool's",
    'Change `name`, or name the destination',
  ],
  shrunk: ['The set lost more than `maxShrink`', 'Check the sources, or raise it once'],
  'needs-full-build': ['`only`, when the published set is a single file', 'Build once without it'],
  'damaged-child': [
    'A child that `only` keeps is missing, cut off or doubled',
    'Build its group again',
  ],
  'robots-encoding': ['robots.txt is in UTF-16', 'Save it as UTF-8'],
  'robots-not-at-root': [
    'robots.txt is written where no crawler looks',
    "Give `robots` the root file's path",
  ],
  'history-damaged': [
    'The history is cut off or was edited',
    'Restore it, or delete it to start again',
  ],
  'history-too-new': ['A newer version wrote it', 'Upgrade'],
  'history-of-other-set': ['It belongs to another `name`', 'Give each set its own'],
  'indexnow-failed': ['A submission was refused', 'See the message; the next build sends it again'],
} as const
