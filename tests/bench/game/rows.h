#pragma once

#include "tests/wine/wine.h"

namespace blurlan::bench {

// What the hook costs the game: in each second, for an ignored event, a hit and a sample, and on its own
// thread.
void MeasureHook(const testing::Wine& wine, bool small);
// What the Linux agent and the Windows agent cost in a 20-car race.
void MeasureAgents(const testing::Wine& wine, bool small);

}  // namespace blurlan::bench
