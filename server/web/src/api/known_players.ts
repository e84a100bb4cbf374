// ListPlayersReply of desk.proto.
import type { Person } from "./history";

export interface KnownPlayer extends Person {
  races: number;
  merged: KnownPlayer[];
}

export interface KnownPlayers {
  players: KnownPlayer[];
  lookalikes: [KnownPlayer, KnownPlayer][];
}

type WireKnown = { id?: string; name?: string; machine?: string; races?: number; merged?: WireKnown[] };
type WireReply = { players?: WireKnown[]; lookalikes?: { playerId?: string; otherPlayerId?: string }[] };

function decodeKnown({ id = "", name = "", machine = "", races = 0, merged = [] }: WireKnown): KnownPlayer {
  return { playerId: id, name, machine, races, merged: merged.map(decodeKnown) };
}

export function decodeKnownPlayers(json: unknown): KnownPlayers {
  const reply = json as WireReply;
  const players = (reply.players ?? []).map(decodeKnown);
  const byId = new Map(players.map((player) => [player.playerId, player]));
  const lookalikes = (reply.lookalikes ?? []).flatMap(({ playerId = "", otherPlayerId = "" }) => {
    const [one, other] = [byId.get(playerId), byId.get(otherPlayerId)];
    return one && other ? [[one, other] as [KnownPlayer, KnownPlayer]] : [];
  });
  return { players, lookalikes };
}
