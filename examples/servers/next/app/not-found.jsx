export default function NotFound() {
  return <main>No such page</main>
}
