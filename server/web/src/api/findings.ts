// What the races have shown about the game; see Findings in query.proto.
import { withQuery } from "../router";
import { usePoll } from "./poll";
import type { Scope } from "./queries";
import type { Wire } from "./wire";

export interface Answer {
  id: string;
  text: string;
  races: number;
}

export interface Question extends Answer {
  lead: boolean;
  /** The most given first. There are none where captures cannot tell. */
  answers: Answer[];
}

export interface Findings {
  serverVersion: string;
  races: number;
  questions: Question[];
}

type WireFindings = Wire<Findings, { questions: Wire<Question, { answers: Wire<Answer>[] }>[] }>;

const NO_ANSWER: Answer = { id: "", text: "", races: 0 };

function decodeFindings(json: unknown): Findings {
  const { serverVersion = "", races = 0, questions = [] } = json as WireFindings;
  return {
    serverVersion,
    races,
    questions: questions.map(({ answers = [], ...question }) => ({
      ...NO_ANSWER,
      lead: false,
      ...question,
      answers: answers.map((answer) => ({ ...NO_ANSWER, ...answer })),
    })),
  };
}

export function useFindings(scope: Scope) {
  return usePoll(withQuery("/api/v1/findings", scope), decodeFindings);
}

export function findingsFileUrl(scope: Scope): string {
  return withQuery("/api/v1/findings.json", scope);
}
