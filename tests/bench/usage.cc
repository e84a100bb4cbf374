#include "tests/bench/usage.h"

#include <unistd.h>

#include <chrono>
#include <ctime>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "tests/bench/report.h"

namespace blurlan::bench {
namespace {

// The fields of /proc/PID/stat from the third on, or none if the process has gone.
std::vector<std::string> Stat(const std::filesystem::path& process) {
  std::string line;
  std::getline(std::ifstream(process / "stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  return {std::istream_iterator<std::string>(fields), {}};
}

}  // namespace

double NowMs() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

double CpuSeconds(pid_t pid) {
  clockid_t clock = 0;
  timespec used{};
  Require(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
          "process " + std::to_string(pid) + " has ended");
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
}

double PostgresCpuSeconds(const std::filesystem::path& data) {
  constexpr size_t kParent = 1;
  constexpr size_t kFirstTime = 11;  // User and system time, and both again for its ended children.
  std::string postmaster;
  std::ifstream(data / "postgres" / "postmaster.pid") >> postmaster;
  Require(!postmaster.empty(), "no PostgreSQL runs in " + data.string());
  double ticks = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const std::string name = entry.path().filename();
    const std::vector<std::string> stat =
        std::isdigit(name[0]) != 0 ? Stat(entry) : std::vector<std::string>();
    if (stat.size() < kFirstTime + 4 || (name != postmaster && stat[kParent] != postmaster)) continue;
    for (size_t i = 0; i < 4; ++i) ticks += std::stod(stat[kFirstTime + i]);
  }
  return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double PeakMemoryMb(pid_t pid) {
  std::ifstream status("/proc/" + std::to_string(pid) + "/status");
  double kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  Require(kibibytes > 0, "process " + std::to_string(pid) + " has ended");
  return kibibytes * 1024 / 1e6;
}

}  // namespace blurlan::bench
