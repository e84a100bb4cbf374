// Writes to Mumble's Link plugin. The layout and the rules are those of LinkedMem.h and link.cpp in
// plugins/link of github.com/mumble-voip/mumble.
#pragma once

#include <cstdint>
#include <string>

#include "agent/voice/course.h"
#include "agent/voice/link_memory.h"

namespace blurlan::voice {

struct Speaker {
  Pose pose;
  bool mirrored = false;  // Swaps left and right in what this PC hears.
  std::string identity;   // ASCII.
  std::string context;    // Only those with the same one hear each other from their places.
};

class MumbleLink {
 public:
  explicit MumbleLink(std::string name) : name_(std::move(name)) {}
  MumbleLink(const MumbleLink&) = delete;
  MumbleLink& operator=(const MumbleLink&) = delete;
  ~MumbleLink() { Leave(); }

  // Also to be called now and then, as a Mumble that restarts makes new memory. False if none runs.
  bool Find();
  // Mumble lets go of a game that has not written for five seconds.
  void Write(const Speaker& speaker);
  // Mumble lets go at once. What another game has written stays.
  void Leave();

 private:
  const std::string name_;
  LinkMemory memory_;
  uint32_t tick_ = 0;
};

}  // namespace blurlan::voice
