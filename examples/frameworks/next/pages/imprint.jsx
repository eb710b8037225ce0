export default function Page() {
  return <main>Imprint</main>
}
