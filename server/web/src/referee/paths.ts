export function cardPath(matchId: string): string {
  return `/referee/matches/${encodeURIComponent(matchId)}`;
}
