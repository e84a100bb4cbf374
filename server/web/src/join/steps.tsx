// The short form of docs/players.md.
import { Commands } from "../ui/commands";
import { CopyField } from "../ui/copy_field";
import { Panel } from "../ui/panel";

const LAUNCH = "bash ~/blurlan/launch.sh";

const SCRIPTS = [
  ["doctor.cmd", "Checks everything and says what to do."],
  ["hook-off.cmd", "Switches the hook off from Blur's next start. hook-on.cmd switches it on again."],
  ["voice-on.cmd", "Lets Mumble play each voice from where that car is. voice-off.cmd ends that."],
  ["uninstall.cmd", "Takes the hook out of Blur's folder, and ends the start at login."],
];

export function WindowsSteps() {
  return (
    <Panel title="Windows">
      <ol class="steps">
        <li>
          Right-click the zip and choose Extract All. Pick a folder that can stay, and keep the files
          together.
        </li>
        <li>
          Double-click <code>blurlan-agent.exe</code>. It needs no administrator rights.
        </li>
        <li>Answer its questions; Enter takes the suggestion.</li>
        <li>Start Blur, and leave the agent's window open while you play.</li>
      </ol>
    </Panel>
  );
}

export function LinuxSteps() {
  return (
    <Panel title="Steam Deck, Proton or Wine">
      <ol class="steps">
        <li>
          Extract the zip into a folder named <code>blurlan</code> in your home folder. On a Deck, use desktop
          mode.
        </li>
        <li>
          In Blur's Properties in Steam, set the launch options to:
          <CopyField label="Steam launch option" text={`${LAUNCH} %command%`} />
        </li>
        <li>
          Start Blur. The agent starts and ends with it. Without Steam, run:
          <CopyField label="Wine command" text={`${LAUNCH} wine /path/to/Blur.exe`} />
        </li>
      </ol>
    </Panel>
  );
}

export function Warnings() {
  return (
    <Panel title="Warnings that you may see">
      <p class="note">
        blurlan is a mod without a paid signature, so Windows does not know it. It has been tried under Wine
        with a stand-in for the game, and not yet on Windows or in Steam, so the wording may differ.
      </p>
      <dl class="terms">
        <div>
          <dt>The browser: "insecure download"</dt>
          <dd>The file comes from this LAN over plain HTTP. Choose Keep.</dd>
        </div>
        <div>
          <dt>SmartScreen: "Windows protected your PC"</dt>
          <dd>It says this of any unsigned program that is new to it. Choose More info, then Run anyway.</dd>
        </div>
        <div>
          <dt>Defender removes a file</dt>
          <dd>
            The hook runs inside the game, which an antivirus can mistake for malware. If you trust this
            server, restore the file under Windows Security, Protection history, and start the agent again.
            Leave Defender on.
          </dd>
        </div>
        <div>
          <dt>The firewall asks about the agent</dt>
          <dd>
            It talks only to this server, and searches the LAN for it if its address changes. Allow private
            networks.
          </dd>
        </div>
      </dl>
    </Panel>
  );
}

export function Scripts() {
  return (
    <Panel title="Checking, switching off and removing">
      <p class="note">
        Double-click one of these, beside the agent. In Steam, clearing the launch options switches it off.
      </p>
      <Commands list={SCRIPTS} />
    </Panel>
  );
}
