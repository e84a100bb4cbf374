#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace blurlan::testing {

// A network namespace without a name, which therefore ends with its last process even if the test is killed.
class Host {
 public:
  Host()
      : keeper_({{"unshare", "--net", "sh", "-c", "ip link set lo up && echo up && exec sleep infinity"}}) {
    if (!Says(keeper_, "up")) throw std::runtime_error(keeper_.Output());
  }

  Command Run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"nsenter", "--net", "--target", pid()});
    return {arguments};
  }
  void Shell(const std::string& script) const {
    const Outcome outcome = RunToEnd(Run({"sh", "-ec", script}));
    if (outcome.exit_code != 0) throw std::runtime_error(outcome.output);
  }
  std::string pid() const { return std::to_string(keeper_.pid()); }

 private:
  Process keeper_;
};

}  // namespace blurlan::testing
