#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "agent/voice/link_memory.h"

namespace blurlan::voice {

LinkMemory OpenLinkMemory(const std::string& name) {
  constexpr size_t kBytes = LinkBytes(TextUnit::kUtf32);
  const int file = shm_open(("/" + name + "." + std::to_string(getuid())).c_str(), O_RDWR, 0);
  if (file < 0) return {};
  // A Mumble that is just starting has not given it its size yet, and anyone may take a name in /dev/shm.
  struct stat info = {};
  const bool usable =
      fstat(file, &info) == 0 && info.st_uid == getuid() && std::cmp_greater_equal(info.st_size, kBytes);
  void* start = usable ? mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  if (start == MAP_FAILED) return {};
  return {{start, [](void* bytes) { munmap(bytes, kBytes); }}, TextUnit::kUtf32};
}

}  // namespace blurlan::voice
