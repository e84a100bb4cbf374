// Linked into every program of the tsan preset, for Debian's libraries, which are not instrumented.
//
// gRPC hands calls between threads under abseil's locks, which TSan cannot see. A `race:libgrpc` suppression
// would quieten that, but also every real race in a handler, as gRPC is at the bottom of its stack. So these
// definitions take the place of abseil's, call them, and tell TSan of the order that they make.
#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

#include <cstdlib>
#include <string>

#include "absl/synchronization/mutex.h"

// Each covers only the calls that the library itself makes to memcpy, free and the like. Our own code is
// still checked, also where the library calls it.
extern "C" const char* __tsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier)
  return
      // They share buffers and closures through atomic reference counts and lock-free queues.
      "called_from_lib:libgrpc.so\n"
      "called_from_lib:libgrpc++.so\n"
      // gRPC's allocator, whose arenas are handed out by an atomic counter.
      "called_from_lib:libgpr.so\n"
      // gRPC shares errors between threads by reference count, and these copy their text.
      "called_from_lib:libabsl_status.so\n"
      "called_from_lib:libabsl_cord.so\n"
      "called_from_lib:libupb.so\n"
      // Descriptors are built on first use, behind once flags that the library tests with an atomic load.
      "called_from_lib:libprotobuf.so\n"
      // The random numbers of gRPC's backoff, behind a spin lock.
      "called_from_lib:libabsl_random_internal_pool_urbg.so\n"
      // Its lock is a local static, whose guard the library tests with an atomic load.
      "called_from_lib:libabsl_time_zone.so\n"
      // gRPC moves a TLS connection between threads in the same way.
      "called_from_lib:libssl.so\n"
      "called_from_lib:libcrypto.so\n"
      // Abseil's deadlock detector has a spin lock of its own.
      "called_from_lib:libabsl_graphcycles_internal.so\n"
      // All but a status's last owner let go of it inside the library.
      "race:absl::*::Status::Unref\n";
}

#define BLURLAN_QUOTE(name) #name
#define BLURLAN_TEXT(macro) BLURLAN_QUOTE(macro)

namespace {

// Abseil's own definition, by what follows the namespace in its mangled name.
template <typename Function>
Function* Original(const char* member) {
  const std::string version = BLURLAN_TEXT(ABSL_OPTION_INLINE_NAMESPACE_NAME);
  void* function = dlsym(RTLD_NEXT, ("_ZN4absl" + std::to_string(version.size()) + version + member).c_str());
  if (function == nullptr) std::abort();
  return reinterpret_cast<Function*>(function);
}

// A wait lets go of the lock and takes it again.
class Unlocked {
 public:
  explicit Unlocked(absl::Mutex* mutex) : mutex_(mutex) { __tsan_release(mutex_); }
  ~Unlocked() { __tsan_acquire(mutex_); }

 private:
  absl::Mutex* mutex_;
};

}  // namespace

void absl::Mutex::Lock() {
  static const auto original = Original<void(Mutex*)>("5Mutex4LockEv");
  original(this);
  __tsan_acquire(this);
}

bool absl::Mutex::TryLock() {
  static const auto original = Original<bool(Mutex*)>("5Mutex7TryLockEv");
  if (!original(this)) return false;
  __tsan_acquire(this);
  return true;
}

void absl::Mutex::Unlock() {
  static const auto original = Original<void(Mutex*)>("5Mutex6UnlockEv");
  __tsan_release(this);
  original(this);
}

void absl::ReleasableMutexLock::Release() {
  mu_->Unlock();
  mu_ = nullptr;
}

void absl::CondVar::Wait(Mutex* mutex) {
  static const auto original = Original<void(CondVar*, Mutex*)>("7CondVar4WaitEPNS0_5MutexE");
  const Unlocked unlocked(mutex);
  original(this, mutex);
}

bool absl::CondVar::WaitWithDeadline(Mutex* mutex, Time deadline) {
  static const auto original =
      Original<bool(CondVar*, Mutex*, Time)>("7CondVar16WaitWithDeadlineEPNS0_5MutexENS0_4TimeE");
  const Unlocked unlocked(mutex);
  return original(this, mutex, deadline);
}

bool absl::CondVar::WaitWithTimeout(Mutex* mutex, Duration timeout) {
  static const auto original =
      Original<bool(CondVar*, Mutex*, Duration)>("7CondVar15WaitWithTimeoutEPNS0_5MutexENS0_8DurationE");
  const Unlocked unlocked(mutex);
  return original(this, mutex, timeout);
}
