// `mumble_reader NAME` makes the memory as the Mumble for Windows does. At each change it prints "quiet", or
// "at X Y Z GAME CONTEXT".

#include <windows.h>

#include <cstdio>

#include "tests/agent/voice/fake_mumble.h"

int main(int argc, char** argv) {
  using blurlan::testing::kLinkedMemBytes;
  if (argc != 2) return 2;
  HANDLE mapping =
      CreateFileMappingA(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, kLinkedMemBytes, argv[1]);
  const void* memory = MapViewOfFile(mapping, FILE_MAP_ALL_ACCESS, 0, 0, 0);
  if (memory == nullptr) return 1;
  for (uint32_t printed = UINT32_MAX;; Sleep(25)) {
    const auto heard = blurlan::testing::Listen(memory);
    const uint32_t tick = heard ? heard->tick : 0;
    if (tick == printed) continue;
    printed = tick;
    if (heard) {
      const auto [x, y, z] = heard->avatar[0];
      std::printf("at %f %f %f %ls %s\n", x, y, z, heard->name.c_str(), heard->context.c_str());
    } else {
      std::puts("quiet");
    }
    std::fflush(stdout);
  }
}
