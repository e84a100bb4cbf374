#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "absl/status/status.h"

namespace blurlan::setup {

enum class VoiceMode { kOff, kOn, kMirrored };
// From "on" or "mirrored"; any other word is off.
VoiceMode VoiceModeNamed(const std::string& word);

// The player's answers, kept as `key = value` lines in the state folder's settings.txt.
struct Settings {
  bool answered = false;  // The first start's questions.
  std::filesystem::path game;
  bool keep_hook = false;  // The player wants the hook there, so a start puts back one that is gone.
  std::set<std::filesystem::path> hooked;  // Every folder that got the hook, for uninstalling.
  bool at_login = false;
  std::string player;  // Empty for the name in the game.
  VoiceMode voice = VoiceMode::kOff;

  // The defaults if there is no file.
  static Settings Load(const std::filesystem::path& state);
  absl::Status Save(const std::filesystem::path& state) const;
};

}  // namespace blurlan::setup
