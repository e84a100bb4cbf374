#include "tests/bench/game/meters.h"

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "tests/bench/report.h"
#include "tests/support/process.h"

namespace blurlan::bench {

Traffic TrafficTo(int port) {
  constexpr double kHeaderBytes = 14 + 20 + 32;  // Ethernet, IPv4, and TCP with timestamps.
  const std::string table = testing::RunToEnd({{"ss", "-HOtin", "state", "established", "dst",
                                                "127.0.0.1:" + std::to_string(port)}})
                                .output;
  Require(std::ranges::count(table, '\n') == 1, "the agent has not exactly one connection: " + table);
  const auto counter = [&](const std::string& name) {
    const size_t at = table.find(" " + name + ":");
    Require(at != std::string::npos, "ss does not show " + name + ": " + table);
    return std::stod(table.substr(at + name.size() + 2));
  };
  Traffic traffic;
  std::string queue;
  std::istringstream(table) >> queue >> queue >> traffic.connection;
  traffic.bytes = counter("bytes_sent") + counter("bytes_received") +
                  kHeaderBytes * (counter("segs_out") + counter("segs_in"));
  return traffic;
}

double OtherThreadsCpuMs(pid_t pid) {
  const std::string first = std::to_string(pid);
  double total_ns = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/" + first + "/task")) {
    double used_ns = 0;
    std::istringstream(testing::ReadFile(thread.path() / "schedstat")) >> used_ns;
    if (thread.path().filename() != first) total_ns += used_ns;
  }
  return total_ns / 1e6;
}

pid_t WineServerOf(const std::filesystem::path& prefix) {
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    if (!testing::ReadFile(process.path() / "comm").starts_with("wineserver")) continue;
    // It has its prefix open as a folder.
    std::error_code ignored;
    for (const auto& file : std::filesystem::directory_iterator(process.path() / "fd", ignored)) {
      if (std::filesystem::equivalent(file, prefix, ignored)) return std::stoi(process.path().filename());
    }
  }
  throw std::runtime_error("no wineserver runs for " + prefix.string());
}

}  // namespace blurlan::bench
