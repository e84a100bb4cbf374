// Mumble's side of the Link interface, by the byte offsets that follow from plugins/link/LinkedMem.h and the
// rules of link.cpp. Deliberately not shared with the agent: a mistake in either shows as a failing test.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>

namespace blurlan::testing {

using Vector = std::array<float, 3>;

struct Heard {
  uint32_t tick = 0;
  std::array<Vector, 3> avatar;  // Position, front and top.
  std::array<Vector, 3> camera;
  std::wstring name;
  std::wstring identity;
  std::string context;
};

inline constexpr size_t kNameAt = 44;
inline constexpr size_t kCameraAt = kNameAt + 256 * sizeof(wchar_t);
inline constexpr size_t kIdentityAt = kCameraAt + 36;
inline constexpr size_t kContextLengthAt = kIdentityAt + 256 * sizeof(wchar_t);
inline constexpr size_t kLinkedMemBytes = kContextLengthAt + 4 + 256 + 2048 * sizeof(wchar_t);

// Absent when no game is linked.
inline std::optional<Heard> Listen(const void* memory) {
  std::string bytes(static_cast<const char*>(memory), kLinkedMemBytes);
  const auto get = [&bytes](size_t at, auto value) {
    std::memcpy(&value, bytes.data() + at, sizeof value);
    return value;
  };
  if (get(0, uint32_t{}) != 2) return std::nullopt;
  using Text = std::array<wchar_t, 256>;
  return Heard{get(4, uint32_t{}),
               get(8, std::array<Vector, 3>{}),
               get(kCameraAt, std::array<Vector, 3>{}),
               get(kNameAt, Text{}).data(),
               get(kIdentityAt, Text{}).data(),
               bytes.substr(kContextLengthAt + 4, get(kContextLengthAt, uint32_t{}))};
}

}  // namespace blurlan::testing
