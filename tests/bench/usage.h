// Clocks, and what other processes have used, as Linux accounts for it.
#pragma once

#include <sys/types.h>

#include <filesystem>

namespace blurlan::bench {

// Since some fixed moment, and alike in all processes.
double NowMs();

// User and system time of all the process's threads.
double CpuSeconds(pid_t pid);
// Of the private PostgreSQL of a server's data folder, with the processes of it that have ended.
double PostgresCpuSeconds(const std::filesystem::path& data);
// The most that was ever resident.
double PeakMemoryMb(pid_t pid);

}  // namespace blurlan::bench
