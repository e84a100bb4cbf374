// Where things are in the game's memory. docs/profile.md describes the file and every key.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agent/game/expression.h"
#include "agent/game/lead.h"

namespace blurlan::game {

inline constexpr uint32_t kMaxPayloadBytes = 256;
inline constexpr uint32_t kMaxNameUnits = 32;

struct TextField {
  Expression address;
  uint32_t units = 0;
};

// An Expression that the profile leaves out is always absent.
struct Profile {
  bool enabled = true;

  uint32_t send_address = 0;
  std::vector<uint8_t> send_code;
  uint32_t channel = 0;
  std::array<uint16_t, 256> event_bytes{};  // By event id; 0 for one that is not kept.
  Expression event_size;
  uint32_t hit_event = 0;
  Expression hit_victim;

  Expression race_address;
  Expression race_count;
  Expression local_count;
  Expression local_racer;
  Expression laps;
  Expression mode;
  Expression playlist;
  TextField name;
  TextField lobby_name;

  uint32_t lookup_function = 0;  // 0 for none.
  Expression lookup_this;
  Expression racer_address;
  Expression racer_index;
  Expression health;
  Expression shielded;
  Expression position_address;
  Expression place;
  Expression finished;
  Expression lap;

  std::vector<Lead> leads;
};

// The built-in profile with the file's keys on top, or alone if the path is empty. On failure `error` is
// one sentence with the file, the line, the cause and the remedy.
std::optional<Profile> LoadProfile(const std::filesystem::path& path, std::string* error);

// The agent leaves the organiser's profile under this name in the ring folder.
inline constexpr char kServerProfileName[] = "server.profile";
inline constexpr char kLocalProfileName[] = "blurlan.profile";

// What the hook uses: the local file's keys over the server's over the built-in ones. A file that does not
// exist is left out. So is the server's if it is broken or clashes with the local one, and `ignored` says
// why.
std::optional<Profile> LoadLayeredProfile(const std::filesystem::path& server,
                                          const std::filesystem::path& local, std::string* error,
                                          std::string* ignored);

// The same as LoadProfile for a file's bytes. `file_name` is for the error.
std::optional<Profile> ParseProfile(std::string_view bytes, const std::string& file_name, std::string* error);

// The text of the built-in profile.
std::string_view DefaultProfileText();

}  // namespace blurlan::game
