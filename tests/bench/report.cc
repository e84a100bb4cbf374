#include "tests/bench/report.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>

namespace blurlan::bench {

void Print(const Row& row) {
  const char* verdict = !row.holds ? "" : *row.holds ? "holds" : "**missed**";
  std::cout << "| " << row.what << " | " << row.measured << " | " << row.beside << " | " << row.target
            << " | " << verdict << " |\n"
            << std::flush;
}

void Progress(const std::string& text) { std::cerr << text << '\n'; }

void Require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

int Main(int argc, char** argv, const std::function<void(bool small)>& measure) {
  const bool small = argc == 2 && std::string(argv[1]) == "--small";
  if (argc > 1 && !small) {
    std::cerr << "usage: " << argv[0] << " [--small]\n";
    return 2;
  }
  try {
    measure(small);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "The benchmark is void: " << error.what() << '\n';
    return 1;
  }
}

std::string Figure(double value, const std::string& unit) {
  const int digits = value == 0 ? 1 : static_cast<int>(std::floor(std::log10(std::abs(value)))) + 1;
  const double step = std::pow(10.0, digits - 3);
  std::ostringstream stream;
  stream << std::fixed << std::setprecision(std::clamp(3 - digits, 0, 3)) << std::round(value / step) * step;
  std::string text = stream.str();
  for (int comma = digits - 3; comma > 0; comma -= 3) text.insert(comma + (value < 0 ? 1 : 0), ",");
  return unit.empty() || unit.starts_with('%') ? text + unit : text + " " + unit;
}

double Percentile(std::vector<double> values, double share) {
  Require(!values.empty(), "nothing was measured");
  std::ranges::sort(values);
  const auto rank = static_cast<size_t>(std::ceil(share * static_cast<double>(values.size())));
  return values[std::clamp<size_t>(rank, 1, values.size()) - 1];
}

}  // namespace blurlan::bench
