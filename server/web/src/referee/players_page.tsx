import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ListPlayersReply_Known } from "#proto/desk";
import type { KnownPlayer, KnownPlayers } from "../api/known_players";
import { count } from "../format";
import { useTitle } from "../router";
import { TextField } from "../ui/form";
import { isolate, Name, PlayerLink } from "../ui/name";
import { Panel } from "../ui/panel";
import { Loaded } from "../ui/states";
import { MergePrompt } from "./merge_prompt";
import { ReasonPrompt } from "./reason_prompt";
import { useKnownPlayers } from "./who";

function RenamePrompt({ player, onClose }: { player: KnownPlayer; onClose: () => void }) {
  const [name, setName] = useState(player.name);
  const request = { renamePlayer: { player: player.playerId, name: name.trim() } };
  return (
    <ReasonPrompt title={`Rename ${isolate(player.name)}`} verb="Rename" request={request} onClose={onClose}>
      <TextField label="Name" required value={name} onChange={setName} />
    </ReasonPrompt>
  );
}

function Lists({ known: { players, lookalikes }, search }: { known: KnownPlayers; search: string }) {
  const [prompt, setPrompt] = useState<ComponentChildren>();
  const close = () => setPrompt(undefined);
  const merge = (player: KnownPlayer, into?: KnownPlayer) =>
    setPrompt(<MergePrompt player={player.playerId} into={into?.playerId} onClose={close} />);
  const unmerge = ({ id, name }: ListPlayersReply_Known) =>
    setPrompt(
      <ReasonPrompt
        title={`Unmerge ${isolate(name)}`}
        verb="Unmerge"
        request={{ unmergePlayer: { player: id } }}
        onClose={close}
      >
        <p class="facts">They become a player of their own again, with the races that they drove.</p>
      </ReasonPrompt>,
    );
  const isFound = (player: ListPlayersReply_Known): boolean =>
    `${player.name} ${player.machine}`.toLocaleLowerCase().includes(search) || player.merged.some(isFound);
  const shown = players.filter(isFound);
  const pairs = lookalikes.filter((pair) => pair.some(isFound));
  return (
    <>
      {pairs.length > 0 && (
        <Panel title="May be one player" class="doubts">
          <p class="note">Their names are alike, and they have never been in one race.</p>
          <ol class="people">
            {pairs.map(([one, other]) => (
              <li key={`${one.playerId} ${other.playerId}`}>
                <div class="about">
                  <PlayerLink player={one} /> <span class="facts">and</span> <PlayerLink player={other} />
                </div>
                <button
                  class="button"
                  onClick={() => (one.races < other.races ? merge(one, other) : merge(other, one))}
                >
                  Merge
                </button>
              </li>
            ))}
          </ol>
        </Panel>
      )}
      <div class="panel headless">
        {shown.length === 0 && (
          <p class="note">{search ? "No player has that name." : "Nobody has raced yet."}</p>
        )}
        <ol class="people" aria-label="Players">
          {shown.map((player) => (
            <li key={player.playerId}>
              <div class="about">
                <PlayerLink player={player} /> <span class="facts">{count(player.races, "race")}</span>
              </div>
              <button
                class="button"
                onClick={() => setPrompt(<RenamePrompt player={player} onClose={close} />)}
              >
                Rename
              </button>
              <button class="button" onClick={() => merge(player)}>
                Merge
              </button>
              {player.merged.map((part) => (
                <div key={part.id} class="merged">
                  <span class="facts">Includes</span> <Name name={part.name} detail={part.machine} />
                  <button class="button quiet" onClick={() => unmerge(part)}>
                    Unmerge
                  </button>
                </div>
              ))}
            </li>
          ))}
        </ol>
      </div>
      {prompt}
    </>
  );
}

export function PlayersPage() {
  useTitle("Players");
  const [search, setSearch] = useState("");
  return (
    <>
      <header class="page-head">
        <h1>Players</h1>
        <input
          type="search"
          aria-label="Find a player"
          placeholder="Find a player"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </header>
      <Loaded resource={useKnownPlayers()}>
        {(known) => <Lists known={known} search={search.trim().toLocaleLowerCase()} />}
      </Loaded>
    </>
  );
}
