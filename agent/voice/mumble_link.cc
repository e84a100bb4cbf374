#include "agent/voice/mumble_link.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <string_view>

namespace blurlan::voice {
namespace {

constexpr uint32_t kVersion = 2;

struct Head {
  std::atomic<uint32_t> version;
  std::atomic<uint32_t> tick;
};

// In metres, left-handed: X to the right, Y up, Z to the front.
struct Placement {
  ring::Position position;
  ring::Position front;
  ring::Position top;
};

template <typename Unit>
struct Layout {
  Head head;
  Placement avatar;  // Where the others hear this player from.
  std::array<Unit, 256> name;
  Placement camera;  // Where this player listens.
  std::array<Unit, 256> identity;
  uint32_t context_bytes;
  std::array<char, 256> context;
  std::array<Unit, 2048> description;
};
static_assert(sizeof(Layout<char16_t>) == LinkBytes(TextUnit::kUtf16));
static_assert(sizeof(Layout<char32_t>) == LinkBytes(TextUnit::kUtf32));

template <typename Unit, size_t kSize>
size_t Put(std::string_view ascii, std::array<Unit, kSize>& field) {
  ascii = ascii.substr(0, kSize - 1);
  *std::copy(ascii.begin(), ascii.end(), field.begin()) = 0;
  return ascii.size();
}

// All of it each time, because Mumble wipes it when it lets go.
template <typename Unit>
void Fill(void* memory, const Speaker& speaker) {
  auto& link = *static_cast<Layout<Unit>*>(memory);
  link.avatar = link.camera = {speaker.pose.position, speaker.pose.front, {.y = 1}};
  // Mumble's right is top x front. Negating an axis instead would work only if all players did so together.
  if (speaker.mirrored) link.camera.top.y = -1;
  Put("Blur", link.name);
  Put(speaker.identity, link.identity);
  link.context_bytes = Put(speaker.context, link.context);
  Put("Your car in Blur, from blurlan.", link.description);
}

}  // namespace

bool MumbleLink::Find() {
  memory_ = OpenLinkMemory(name_);
  return memory_.bytes != nullptr;
}

void MumbleLink::Write(const Speaker& speaker) {
  if (!memory_.bytes) return;
  (memory_.unit == TextUnit::kUtf16 ? Fill<char16_t> : Fill<char32_t>)(memory_.bytes.get(), speaker);
  Head& head = *static_cast<Head*>(memory_.bytes.get());
  head.tick = ++tick_;
  head.version = kVersion;
}

void MumbleLink::Leave() {
  if (auto* head = static_cast<Head*>(memory_.bytes.get()); head != nullptr && head->tick == tick_) {
    head->version = 0;
  }
  memory_ = {};
}

}  // namespace blurlan::voice
