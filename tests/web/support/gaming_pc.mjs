// A PC whose game is running and hooked: the simulator's ring, read by a real agent.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = process.env.BLURLAN_BIN ?? fileURLToPath(new URL("../../../build/bin", import.meta.url));

export async function withGamingPc(server, machine, player, body) {
  const home = await mkdtemp(join(tmpdir(), "blurlan-pc-"));
  const [config] = /\/\S+\/agent\.conf/.exec(server.log);
  const rings = join(home, "rings");
  const identity = ["--machine", machine, "--player", player];
  const programs = [
    ["blurlan-sim", "--rings", rings, "--pcs", "1", "--finished", "0"],
    ["blurlan-agent", "--config", config, "--state", home, "--rings", join(rings, "pc-1"), ...identity],
  ].map(([name, ...flags]) => spawn(join(BIN, name), flags, { stdio: "ignore", env: { HOME: home } }));
  const exited = programs.map((program) => once(program, "exit"));
  try {
    await body();
  } finally {
    for (const program of programs) program.kill("SIGTERM");
    await Promise.all(exited);
    await rm(home, { recursive: true });
  }
}
