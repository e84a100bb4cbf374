// access.proto.
import { dataOf, usePoll } from "./poll";
import type { Wire } from "./wire";

export interface AccessInfo {
  /** Empty when the server offers no HTTPS. */
  httpsUrl: string;
  certificateSha256: string;
  httpsOnly: boolean;
  hasReferees: boolean;
}

export interface Referee {
  name: string;
  joinedAt: Date;
}

export interface Invitation {
  url: string;
  code: string;
  expiresAt: Date;
}

function decodeAccessInfo(json: unknown): AccessInfo {
  const zeros = { httpsUrl: "", certificateSha256: "", httpsOnly: false, hasReferees: false };
  return { ...zeros, ...(json as Wire<AccessInfo>) };
}

export function decodeReferees(json: unknown): Referee[] {
  const { referees = [] } = json as { referees?: Wire<Referee, { joinedAt: string }>[] };
  return referees.map(({ name = "", joinedAt = 0 }) => ({ name, joinedAt: new Date(joinedAt) }));
}

export function decodeInvitation(json: unknown): Invitation {
  const { url = "", code = "", expiresAt = 0 } = json as Wire<Invitation, { expiresAt: string }>;
  return { url, code, expiresAt: new Date(expiresAt) };
}

export function useAccessInfo() {
  return dataOf(usePoll("/api/v1/access", decodeAccessInfo, { intervalMs: 10_000 }));
}
