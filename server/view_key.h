#pragma once

#include <cstdint>
#include <string>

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

}  // namespace blurlan
