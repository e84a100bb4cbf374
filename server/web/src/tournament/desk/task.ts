// A dialog of the tournament's desk. The page holds it, so it stays open whatever another referee does meanwhile.
import type { FunctionComponent } from "preact";
import type { Entrant, Heat, Tournament } from "#proto/tournament";

export interface TaskProps {
  tournament: Tournament;
  /** The one that the desk showed when the dialog opened, as it is now. */
  heat: Heat;
  entrant?: Entrant;
  onClose: () => void;
}

export type Ask = (Prompt: FunctionComponent<TaskProps>, entrantId?: number) => void;

export interface DeskProps {
  tournament: Tournament;
  heat: Heat;
  ask: Ask;
}
