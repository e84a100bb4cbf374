export const TournamentRoutes: (props: { path: string }) => null = () => null;
