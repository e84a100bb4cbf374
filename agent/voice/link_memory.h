// The shared memory of Mumble's Link plugin. Each system has its own source file.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace blurlan::voice {

// Mumble's texts are of wchar_t, whose size is that of the system on which Mumble runs.
enum class TextUnit { kUtf16, kUtf32 };
constexpr size_t LinkBytes(TextUnit unit) { return unit == TextUnit::kUtf16 ? 5'460 : 10'580; }

struct LinkMemory {
  std::shared_ptr<void> bytes;  // LinkBytes of them, mapped while this lives. Null when Mumble does not run.
  TextUnit unit = TextUnit::kUtf16;
};

// Mumble's `name` is "MumbleLink", to which Linux adds the user's number. It never creates the memory.
LinkMemory OpenLinkMemory(const std::string& name);

}  // namespace blurlan::voice
