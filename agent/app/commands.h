// The agent's commands. Each failure is one sentence with the cause and the remedy.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "agent/app/options.h"

namespace blurlan::agent {

// Spools and streams every hooked game on this PC until it is asked to stop.
absl::Status Run(const Options& options);

// Installs the hook, starts the game's command, and runs until the game has ended and its records are sent.
// The game starts whatever else fails.
absl::Status Play(const Options& options, const std::vector<std::string>& command);

// Checks each link from the game to the server, and fails with the first that is broken. With a `report`
// path, also writes the findings and the latest races there.
absl::Status Doctor(const Options& options, const std::filesystem::path& report);

// Asks for the game's folder, the hook, the player's name and the start at login.
absl::Status AskFirstQuestions(const Options& options);
absl::Status Install(const Options& options);
absl::Status Uninstall(const Options& options);
absl::Status SwitchHook(const Options& options, bool on);
absl::Status SwitchStartAtLogin(const Options& options, bool on);
// `mode` is on, mirrored or off.
absl::Status SwitchVoice(const Options& options, const std::string& mode);
std::vector<std::string> LoginCommand(const Options& options);

// A folder stands for the .jsonl files in it. A damaged file holds up neither its other lines nor other
// files.
absl::Status Replay(const Options& options, const std::vector<std::filesystem::path>& paths);

// One capture file for each spooled stream whose id starts with `stream_prefix`.
absl::Status Export(const Options& options, const std::filesystem::path& folder,
                    const std::string& stream_prefix);

}  // namespace blurlan::agent
