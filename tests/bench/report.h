// What every benchmark program shares. Rows of a Markdown table go to standard output, where
// deploy/scripts/bench collects them, and progress goes to standard error.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace blurlan::bench {

struct Row {
  std::string what;
  std::string measured;
  std::string beside;  // The baseline, from the same run.
  std::string target;
  std::optional<bool> holds;  // Empty for a figure without a target.
};

void Print(const Row& row);
void Progress(const std::string& text);

// A wrong or incomplete result voids the figures, so this throws std::runtime_error.
void Require(bool condition, const std::string& otherwise);

// `small` is set by --small, for a run of seconds whose figures mean nothing. A missed target is no failure.
int Main(int argc, char** argv, const std::function<void(bool small)>& measure);

// Three significant digits and the unit, such as "1.25 ms" or "215,000 a second".
std::string Figure(double value, const std::string& unit);
// By nearest rank; `share` is 0.99 for p99.
double Percentile(std::vector<double> values, double share);

}  // namespace blurlan::bench
