// From the names that a referee gives to a result that can be stored.
#pragma once

#include <string>

#include "server/desk/bench.h"

namespace blurlan::desk {

struct Order {
  history::SetResult result;
  std::string words;
};

// The match and its evidence are empty if no agent saw the race, and so is the heat if it is none.
absl::StatusOr<Order> ReadOrder(const Bench& bench, const v1::Match& match, const v1::Match& evidence,
                                const history::SetHeat& heat, const Request::EnterResult& request);

// `place` is 0 for none.
void AddRacer(const Bench& bench, const v1::Match& match, const v1::Match& evidence, const v1::Racer& racer,
              uint32_t place, history::SetResult& result);

}  // namespace blurlan::desk
