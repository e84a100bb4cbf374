// `random_heap MEGABYTES` fills its heap with objects of random sizes, in which every fourth word points to a
// random other one. One chain is the same in every run: [[[[root] + 0x18] + 0x40] + 0x8] + 0x30. It prints
// "goal ADDRESS" for where that leads, and waits to be ended.

#include <array>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace {

using Object = std::vector<uintptr_t>;

volatile uintptr_t root = 0;
std::array<volatile uintptr_t, 1024> decoys;

uintptr_t AddressOf(const Object& object) { return reinterpret_cast<uintptr_t>(object.data()); }

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::mt19937_64 random(std::chrono::system_clock::now().time_since_epoch().count());
  std::vector<Object> objects;
  for (uint64_t bytes = 0; bytes < std::stoull(argv[1]) << 20;) {
    bytes += objects.emplace_back(32 + random() % 224).size() * sizeof(uintptr_t);
  }
  const auto any_object = [&] { return AddressOf(objects[random() % objects.size()]); };
  for (Object& object : objects) {
    for (uintptr_t& word : object) word = random() % 4 == 0 ? any_object() : random() % 1000;
  }
  for (volatile uintptr_t& decoy : decoys) decoy = any_object();

  // One from each quarter, so that they differ.
  const auto link = [&](size_t quarter) -> Object& {
    return objects[quarter * (objects.size() / 4) + random() % (objects.size() / 4)];
  };
  Object* object = &link(0);
  root = AddressOf(*object);
  size_t quarter = 0;
  for (const size_t offset : {0x18, 0x40, 0x8}) {
    Object& next = link(++quarter);
    (*object)[offset / sizeof(uintptr_t)] = AddressOf(next);
    object = &next;
  }
  std::printf("goal 0x%" PRIxPTR "\n", AddressOf(*object) + 0x30);
  std::fflush(stdout);
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}
