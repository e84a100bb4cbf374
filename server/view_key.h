#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace blurlan {

// As ids and stored rulings spell the key of a view.
inline std::string ViewKeyText(const std::string& stream_id, uint64_t start_seq) {
  return stream_id + "-" + std::to_string(start_seq);
}

// Of a v1::View, or of the view that a v1::Seat is in.
template <typename ViewOrSeat>
std::string KeyOf(const ViewOrSeat& view) {
  return ViewKeyText(view.stream_id(), view.start_seq());
}

// Every key that leads to a v1::View: its own, and then those of its renumberings.
template <typename View>
std::vector<std::string> KeysOfView(const View& view) {
  std::vector<std::string> keys = {KeyOf(view)};
  for (const auto& later : view.renumberings())
    keys.push_back(ViewKeyText(view.stream_id(), later.start_seq()));
  return keys;
}

}  // namespace blurlan
