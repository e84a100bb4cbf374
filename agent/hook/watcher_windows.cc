#include <windows.h>

#include <utility>

#include "agent/hook/guard.h"
#include "agent/hook/log.h"
#include "agent/hook/profile_files.h"
#include "agent/hook/watcher.h"
#include "agent/ring/text.h"

namespace blurlan::hook {
namespace {

constexpr DWORD kTickMs = 20;
// A packed build shows unknown code at first, which is no cause for alarm yet. The checks go on after this.
constexpr int64_t kUnpackingMs = 5000;
// Each attempt stops the game's threads for a moment.
constexpr int kMaxPatchAttempts = 20;
// A look-up that crashes while a race is loading may well work a moment later.
constexpr int64_t kLookupPauseMs = 1000;
constexpr int kMaxLookupCrashes = 10;
constexpr int64_t kProfileReviewMs = 1000;
// Each one keeps its memory until the game ends.
constexpr size_t kMaxProfiles = 100;

// The standard clock asks for the frequency each time too, which under Wine is a second system call.
int64_t NowMs(void* /*context*/) {
  static const int64_t frequency = [] {
    LARGE_INTEGER ticks_a_second;
    QueryPerformanceFrequency(&ticks_a_second);
    return ticks_a_second.QuadPart;
  }();
  LARGE_INTEGER ticks;
  QueryPerformanceCounter(&ticks);
  return ticks.QuadPart / frequency * 1000 + ticks.QuadPart % frequency * 1000 / frequency;
}

}  // namespace

Watcher::Watcher(uint32_t loader_thread) : game_thread_(loader_thread), host_(Callbacks()) {}

blurlan_host Watcher::Callbacks() {
  blurlan_host host = {sizeof host, this};
  host.read = [](void*, uint32_t address, void* out, uint32_t size) -> int {
    return GuardedRead(address, out, size);
  };
  host.call = [](void* self, uint32_t function, uint32_t racers, uint32_t index) {
    return static_cast<Watcher*>(self)->LookUp(function, racers, index);
  };
  host.on_game_thread = [](void* self) -> int {
    return static_cast<Watcher*>(self)->game_thread_.Is(GetCurrentThreadId(), GetTickCount());
  };
  host.now_ms = NowMs;
  return host;
}

uint32_t Watcher::LookUp(uint32_t function, uint32_t self, uint32_t index) {
  if (lookup_paused_.load(std::memory_order_relaxed)) return 0;
  const auto racer = GuardedCall(function, self, index);
  if (!racer) lookup_paused_ = true;
  return racer.value_or(0);
}

void Watcher::Run() {
  if (!Start()) return;
  for (;; Sleep(kTickMs)) {
    if (detour_) {
      ReviewServerProfile();
      KeepPatched();
    }
    // In an unknown build, the profile's other addresses mean nothing either.
    if (patched_) {
      capture_.load()->Watch();
      ReviewLookup();
    } else {
      writer_->Beat(host_.AtMs(), host_.WallMinusAtMs());
    }
  }
}

void Watcher::Close() {
  if (!started_) return;
  if (capture_ != nullptr) capture_.load()->Close();
  writer_->MarkClosed();
}

bool Watcher::Start() {
  Log("blurlan hook " BLURLAN_VERSION " is loaded.");
  std::string profile_error;
  server_profile_ = ServerProfileBytes();
  std::optional<game::Profile> profile = ReadProfile(&profile_error);
  const bool enabled = profile && profile->enabled;

  // A hook that is off still makes the smallest ring, so that the agent can say why.
  std::string error;
  writer_ =
      ring::Writer::Create({{}, enabled ? ring::kDefaultCapacityBytes : 0, host_.start_unix_ms()}, &error);
  if (writer_ == nullptr) {
    Log("Nothing is patched. " + error);
    return false;
  }
  Log("Writing to " + ring::ToUtf8(writer_->path()) + ".");

  if (!profile) {
    Report(ring::Status::kBrokenProfile, profile_error);
  } else if (!enabled) {
    Report(ring::Status::kSwitchedOff, capture::kSwitchedOffSentence);
  } else if (!InstallReadGuard()) {
    Report(ring::Status::kPatchFailed, "Windows refused the hook's fault handler; start the game again.");
  } else {
    Use(*std::move(profile));
  }
  started_ = true;
  return true;
}

void Watcher::Use(game::Profile profile) {
  profiles_.push_back(std::move(profile));
  capture_ = &captures_.emplace_back(profiles_.back(), host_, *writer_);
  detour_.emplace(profiles_.back(), host_, captures_.back());
}

void Watcher::ReviewServerProfile() {
  if (host_.AtMs() < next_review_ms_) return;
  next_review_ms_ = host_.AtMs() + kProfileReviewMs;
  if (std::string bytes = ServerProfileBytes(); bytes != server_profile_) {
    server_profile_ = std::move(bytes);
    std::string error;
    next_profile_ = ReadProfile(&error);
    const game::Profile& present = profiles_.back();
    if (!next_profile_ || !next_profile_->enabled || profiles_.size() == kMaxProfiles ||
        (ever_patched_ && (next_profile_->send_address != present.send_address ||
                           next_profile_->send_code != present.send_code))) {
      Log(next_profile_ ? "The changed profile applies when the game next starts." : error);
      next_profile_.reset();
    }
  }
  if (!next_profile_ || !captures_.back().Retire()) return;
  Use(*std::exchange(next_profile_, std::nullopt));
  Log("The changed profile is in use.");
  // What failed with the old addresses may work with the new.
  lookup_crashes_ = 0;
  lookup_resume_ms_.reset();
  lookup_paused_ = false;
  if (patched_) {
    Report(ring::Status::kCapturing, "Capturing with the changed profile.");
  } else {
    patch_attempts_ = 0;
    status_.reset();
  }
}

void Watcher::KeepPatched() {
  if (patched_) {
    if (!detour_->Removed()) return;
    patched_ = false;
    Report(ring::Status::kPatchFailed, "Something removed the hook from the send; try without other mods.");
  }
  if (patch_attempts_ == kMaxPatchAttempts) return;
  const Detour::Outcome outcome = detour_->Install();
  if (outcome.status != ring::Status::kUnknownCode) {
    ++patch_attempts_;
  } else if (host_.AtMs() < kUnpackingMs) {
    Report(ring::Status::kStarting, "Waiting for the game's code, which a packed build decrypts late.");
    return;
  }
  patched_ = outcome.status == ring::Status::kCapturing;
  ever_patched_ |= patched_;
  Report(outcome.status, outcome.sentence);
}

void Watcher::ReviewLookup() {
  if (!lookup_paused_) return;
  if (lookup_crashes_ == kMaxLookupCrashes) {
    Report(
        ring::Status::kLookupFailed,
        "The game's racer look-up keeps crashing, so races are recorded without health; check racer.lookup "
        "and racer.lookup_this in the profile.");
  } else if (!lookup_resume_ms_) {
    Log("The game's racer look-up crashed, and is not called for a second.");
    ++lookup_crashes_;
    lookup_resume_ms_ = host_.AtMs() + kLookupPauseMs;
  } else if (host_.AtMs() >= *lookup_resume_ms_) {
    lookup_resume_ms_.reset();
    lookup_paused_ = false;
  }
}

void Watcher::Report(ring::Status status, const std::string& sentence) {
  if (status_ == status) return;
  status_ = status;
  Log(sentence);
  writer_->SetStatus(status, sentence);
}

}  // namespace blurlan::hook
