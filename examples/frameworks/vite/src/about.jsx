export const Component = () => <main>About</main>
