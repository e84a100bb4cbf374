#pragma once

#include <csignal>
#include <thread>

namespace blurlan::app {

// Blocks SIGINT, SIGTERM and SIGHUP for this thread and those that it starts, and returns them to be waited
// for.
sigset_t BlockStopSignals();

// Until the thread is stopped, one of the blocked signals ends the process at once. That is for the start,
// whose steps can wait on PostgreSQL for minutes and are all safe to kill.
std::jthread ExitOnSignal(const sigset_t& signals);

}  // namespace blurlan::app
