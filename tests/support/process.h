#pragma once

#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace blurlan::testing {

// A folder that is removed with the object. Other users may enter it, as PostgreSQL under root must.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Command {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  // NAME=value, on top of the test's own.
  std::filesystem::path folder;          // Empty for the test's own.
};

// A child process that ends with the object, or with the test if that crashes.
class Process {
 public:
  explicit Process(const Command& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // The exit code, or 128 plus the signal. Kills a process that is still running after the time.
  int Wait(int timeout_s = 120);
  int Stop(int signal = SIGTERM);
  bool Running();
  // Standard output and error so far.
  std::string Output() const;
  pid_t pid() const { return pid_; }

 private:
  TempFolder folder_;
  pid_t pid_ = 0;
  std::optional<int> exit_code_;
};

struct Outcome {
  int exit_code = 0;
  std::string output;
};
Outcome RunToEnd(const Command& command);

// Polls until the condition holds. The time only ends a test that would hang; it measures nothing.
bool Eventually(const std::function<bool()>& condition, int timeout_s = 60);
// Waits until its output holds the text that often.
bool Says(const Process& process, const std::string& text, int times = 1);

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, const std::string& content);

}  // namespace blurlan::testing
