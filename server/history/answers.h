// A match's observations, in a few bytes.
#pragma once

#include <bitset>

#include "blurlan/v1/match.pb.h"

namespace blurlan::history {

// One bit for each answer of each of findings::Questions(), in their order.
using AnswerSet = std::bitset<192>;

// It passes over an observation that is no answer to any question.
AnswerSet AnswersOf(const v1::Match& match);

}  // namespace blurlan::history
