// What blurlan costs a player's PC.

#include "tests/bench/game/rows.h"
#include "tests/bench/report.h"

int main(int argc, char** argv) {
  return blurlan::bench::Main(argc, argv, [](bool small) {
    const blurlan::testing::Wine wine;
    blurlan::bench::MeasureHook(wine, small);
    blurlan::bench::MeasureAgents(wine, small);
  });
}
