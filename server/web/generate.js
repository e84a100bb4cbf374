// Writes the messages of proto/blurlan/v1 into generated/, as TypeScript types with a JSON reader for each.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const protos = join(here, "../../proto");
const generated = join(here, "generated");

const OPTIONS = [
  // The dashboard only reads JSON, and every other method would add to the bundle.
  "outputJsonMethods=from-only",
  "outputEncodeMethods=false",
  "outputPartialMethods=false",
  "outputServices=false",
  "outputStandaloneFunctions=true",
  "protoJsonFormat=false",
  // These keep the wire's own values, so that they can be sent back in a request.
  "stringEnums=true",
  "forceLong=string",
  "removeEnumPrefix=true",
  // A page that outlives an upgrade of the server takes a new value of an enum as unspecified.
  "unrecognizedEnumValue=0",
  "useOptionals=messages",
];

rmSync(generated, { recursive: true, force: true });
mkdirSync(generated);
const { error, status } = spawnSync(
  "protoc",
  [
    `--plugin=${join(here, "node_modules/.bin/protoc-gen-ts_proto")}`,
    `--ts_proto_out=${generated}`,
    `--ts_proto_opt=${OPTIONS.join(",")}`,
    `--proto_path=${protos}`,
    ...readdirSync(join(protos, "blurlan/v1"))
      .filter((name) => name.endsWith(".proto"))
      .map((name) => `blurlan/v1/${name}`),
  ],
  { stdio: "inherit" },
);
if (error) console.error(`Cannot run protoc (${error.message}). Install Debian's protobuf-compiler package.`);
process.exitCode = status ?? 1;
