#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>
#include <string>

#include "tests/agent/voice/fake_mumble.h"

namespace blurlan::testing {

// Not the name of a real Mumble's memory, nor of another test's.
inline std::string OwnLinkName(const std::string& suffix = "") {
  return "blurlan-test-" + std::to_string(getpid()) + suffix;
}

// Makes the memory as the Mumble for Linux does at its start, and removes it as that does at its end.
class LinuxMumble {
 public:
  explicit LinuxMumble(const std::string& name, off_t bytes = kLinkedMemBytes)
      : name_("/" + name + "." + std::to_string(getuid())) {
    const int file = shm_open(name_.c_str(), O_RDWR | O_CREAT, 0600);
    if (file < 0 || ftruncate(file, bytes) != 0) throw std::runtime_error("cannot create " + name_);
    memory_ = mmap(nullptr, kLinkedMemBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
  }
  LinuxMumble(const LinuxMumble&) = delete;
  LinuxMumble& operator=(const LinuxMumble&) = delete;
  ~LinuxMumble() {
    munmap(memory_, kLinkedMemBytes);
    shm_unlink(name_.c_str());
  }

  std::optional<Heard> Listen() const { return testing::Listen(memory_); }
  void* memory() const { return memory_; }

 private:
  const std::string name_;
  void* memory_;
};

}  // namespace blurlan::testing
