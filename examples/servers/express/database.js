import Database from 'better-sqlite3'

/** As many newsrooms do, it stores the local time of the desk, with no zone. */
export const TIME_ZONE = 'Europe/Berlin'

const localTime = new Intl.DateTimeFormat('sv', {
  timeZone: TIME_ZONE,
  dateStyle: 'short',
  timeStyle: 'medium',
})

export const hoursAgo = (hours) => localTime.format(Date.now() - hours * 3_600_000)

export const database = new Database(':memory:')

database.exec(
  'CREATE TABLE articles (slug TEXT PRIMARY KEY, title TEXT, published TEXT, updated TEXT, photo TEXT)',
)

const insert = database.prepare('INSERT INTO articles VALUES (?, ?, ?, ?, ?)')
insert.run(
  'bridge-reopens',
  'Bridge reopens <early> & on budget',
  hoursAgo(3),
  hoursAgo(1),
  '/photos/bridge.jpg',
)
insert.run('council-vote', 'Council votes on the harbour', hoursAgo(40), null, null)
insert.run('market-moves', 'Market moves to the square', hoursAgo(60), null, null)
insert.run('summer-flood', 'The summer flood, a year on', '2025-07-02 08:00:00', null, null)
