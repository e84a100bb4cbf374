import type { ComponentChildren } from "preact";
import type { Tournament } from "#proto/tournament";
import { useTournament } from "../api/tournament";
import { NotFoundPage } from "../pages/not_found";
import { RequireReferee } from "../referee/sign_in";
import { decodedSegment } from "../router";
import { Loaded } from "../ui/states";
import { CreatePage } from "./create/page";
import { DeskPage } from "./desk/page";
import { TournamentsPage } from "./list_page";
import { TournamentPage } from "./page";
import { Sheets } from "./sheets";

function WithTournament({
  id,
  children,
}: {
  id: string;
  children: (found: Tournament) => ComponentChildren;
}) {
  const resource = useTournament(id);
  if (resource.state === "refused" && resource.status === 404) return <NotFoundPage what="tournament" />;
  return <Loaded resource={resource}>{children}</Loaded>;
}

function RefereeRoutes({ id }: { id: string }) {
  if (!id) return <TournamentsPage />;
  if (id === "new") return <CreatePage />;
  return <WithTournament id={id}>{(found) => <DeskPage key={found.id} tournament={found} />}</WithTournament>;
}

export function TournamentRoutes({ path }: { path: string }) {
  const [known, referee, segment, sheets] =
    /^(\/referee)?\/tournaments(?:\/([^/]+)(\/sheets)?)?$/.exec(path) ?? [];
  const id = decodedSegment(segment);
  if (!known || (segment && !id)) return <NotFoundPage />;
  if (referee && !sheets)
    return (
      <RequireReferee>
        <RefereeRoutes id={id} />
      </RequireReferee>
    );
  if (!id) return <TournamentsPage />;
  const Page = sheets ? Sheets : TournamentPage;
  return <WithTournament id={id}>{(found) => <Page tournament={found} />}</WithTournament>;
}
