// What a player has: a terminal to type into, and a folder to compare before and after.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "tests/support/process.h"

namespace blurlan::testing {

// A program on a pseudo-terminal.
class Terminal {
 public:
  explicit Terminal(Command command);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  // Waits for text after the last that was waited for. Spaces do not count, as Wine draws some by moving the
  // cursor.
  bool Shows(const std::string& text);
  bool Answer(const std::string& question, const std::string& line);
  // All that it has printed, without escape codes.
  const std::string& Screen();
  Process& process() { return *process_; }

 private:
  int master_;
  std::optional<Process> process_;
  std::string screen_;
  bool in_escape_ = false;
  size_t seen_ = 0;
};

// Every file's content and every folder, by relative path.
std::map<std::string, std::string> Snapshot(const std::filesystem::path& folder);

}  // namespace blurlan::testing
