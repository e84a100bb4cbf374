#pragma once

#include <stdexcept>
#include <string>

#include "tests/support/server.h"
#include "tests/wine/wine.h"

namespace blurlan::testing {

// A run of random_heap: the 32-bit one under Wine, or without `wine` the 64-bit one.
class RandomHeap {
 public:
  static constexpr char kChainEnd[] = "] + 0x18] + 0x40] + 0x8] + 0x30";

  RandomHeap(const Wine* wine, int megabytes)
      : process_(wine != nullptr ? wine->Run(WindowsBinary("random_heap.exe"), {{std::to_string(megabytes)}})
                                 : Command{{Program("random_heap"), std::to_string(megabytes)}}) {
    if (!Says(process_, "goal 0x"))
      throw std::runtime_error("random_heap did not start: " + process_.Output());
    const std::string output = process_.Output();
    const size_t at = output.find("goal 0x") + 5;
    goal_ = output.substr(at, output.find_first_of("\r\n", at) - at);
  }

  std::string pid() const { return std::to_string(process_.pid()); }
  const std::string& goal() const { return goal_; }

 private:
  Process process_;
  std::string goal_;
};

}  // namespace blurlan::testing
