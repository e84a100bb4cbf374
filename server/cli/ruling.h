#pragma once

#include "server/cli/arguments.h"
#include "server/cli/client.h"

namespace blurlan::cli {

// One ruling on its way: the command fills in the action, and sends it.
class Ruling {
 public:
  Ruling(const ConnectionFile& file, const Arguments& arguments);

  // Makes it a ruling on that match as the card shows it. Should the match change in between, its racers may
  // have other numbers, and the server refuses.
  absl::StatusOr<v1::Card> ReadCard(const std::string& match_id);
  // Prints what was ruled, and the command that undoes it.
  absl::Status Send() const;

  const Client client;
  v1::RuleRequest request;

 private:
  const Arguments& arguments_;
};

}  // namespace blurlan::cli
