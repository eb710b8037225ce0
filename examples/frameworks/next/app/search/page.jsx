export const dynamic = 'force-dynamic'

export default function Page() {
  return <main>Search</main>
}
