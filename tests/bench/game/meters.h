#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace blurlan::bench {

struct Traffic {
  std::string connection;  // Its local address, to tell whether it is still the same.
  double bytes = 0;        // Both ways, with the headers that each packet would have on Ethernet.
};
// Of the one connection to this port on loopback, as the kernel has counted it.
Traffic TrafficTo(int port);

// The CPU time of all the process's threads but the first.
double OtherThreadsCpuMs(pid_t pid);

pid_t WineServerOf(const std::filesystem::path& prefix);

}  // namespace blurlan::bench
