#pragma once

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace blurlan {

inline std::filesystem::path HomeFolder() {
  const char* home = std::getenv("HOME");
  if (const passwd* user = getpwuid(geteuid()); home == nullptr && user != nullptr) home = user->pw_dir;
  return home != nullptr ? home : ".";
}

// Where the server keeps its data unless told otherwise, and so where `blurlan` looks for referee.conf.
inline std::filesystem::path DefaultDataFolder() {
  if (geteuid() == 0) return "/var/lib/blurlan";
  const char* data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && *data == '/') return std::filesystem::path(data) / "blurlan";
  return HomeFolder() / ".local/share/blurlan";
}

}  // namespace blurlan
