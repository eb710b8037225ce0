export default function Page() {
  return <main>Team</main>
}
