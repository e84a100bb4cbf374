// The open questions and leads of docs/game.md, with the answers that a race can give to them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace blurlan::findings {

struct Answer {
  std::string_view id;
  std::string_view text;
};

// A match gives at most one answer to each, as "QUESTION/ANSWER" in Match.observations, and none where it
// shows nothing.
struct Question {
  std::string_view id;
  std::string_view text;
  // It asks whether an address holds what somebody suspects. The others ask how the game behaves.
  bool lead = false;
  // Empty where no capture can tell.
  std::vector<Answer> answers;
};

// In the order of the page.
std::span<const Question> Questions();

}  // namespace blurlan::findings
