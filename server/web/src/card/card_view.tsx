import { useMatch } from "../api/queries";
import { Result } from "../match/result";
import { Loaded } from "../ui/states";

/** One race, as a referee sees it. */
export function CardView({ matchId }: { matchId: string }) {
  return <Loaded resource={useMatch(matchId)}>{(match) => <Result match={match} />}</Loaded>;
}
