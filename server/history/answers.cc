#include "server/history/answers.h"

#include <string>

#include "absl/container/flat_hash_map.h"
#include "server/findings/questions.h"

namespace blurlan::history {
namespace {

absl::flat_hash_map<std::string, size_t> NumberAnswers() {
  absl::flat_hash_map<std::string, size_t> bits;
  size_t next = 0;
  for (const findings::Question& question : findings::Questions()) {
    for (const findings::Answer& answer : question.answers) {
      bits[std::string(question.id) + "/" + std::string(answer.id)] = next++;
    }
  }
  return bits;
}

}  // namespace

AnswerSet AnswersOf(const v1::Match& match) {
  static const absl::flat_hash_map<std::string, size_t> bits = NumberAnswers();
  AnswerSet answers;
  for (const std::string& observation : match.observations()) {
    if (const auto bit = bits.find(observation); bit != bits.end()) answers.set(bit->second);
  }
  return answers;
}

}  // namespace blurlan::history
