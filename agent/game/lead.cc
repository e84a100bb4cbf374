#include "agent/game/lead.h"

#include "agent/game/compiler.h"
#include "agent/game/game.h"
#include "agent/game/tokens.h"

namespace blurlan::game {

Lead TakeLead(Tokens& tokens, Compiler& compiler) {
  const Line& line = tokens.line();
  Lead lead = {.name = line.key.substr(kLeadPrefix.size()), .count = 1};
  if (!IsName(lead.name) || lead.name.size() > kMaxLeadNameBytes) {
    Refuse(line, Quoted(lead.name) + " cannot name a lead",
           "use up to 32 letters, digits and _, and start with a letter");
  }
  if (!tokens.TakeIf("bytes")) tokens.RefuseNext("bytes[address, size]");
  tokens.Expect("[");
  lead.address = compiler.Compile(tokens, kUsesRace | kUsesIndex);
  tokens.Expect(",");
  lead.item_bytes = tokens.TakeNumber(1, kMaxLeadItemBytes);
  tokens.Expect("]");
  if (tokens.TakeIf(",")) {
    tokens.Expect("count");
    if (tokens.TakeIf("racers")) {
      lead.count.reset();
    } else {
      if (!tokens.AtNumber()) tokens.RefuseNext("a number or racers");
      lead.count = tokens.TakeNumber(1, kMaxItems);
    }
  }

  const uint32_t most_items = lead.count.value_or(kMaxRacers);
  if (const uint32_t bytes = most_items * lead.item_bytes; bytes > kMaxLeadBytes) {
    Refuse(line, line.key + " takes " + std::to_string(bytes) + " bytes",
           "keep its size times its count within " + std::to_string(kMaxLeadBytes));
  }
  if (most_items * lead.address.max_steps() > kMaxSteps) {
    Refuse(line, Quoted(line.key) + " makes too much work to run inside the game",
           "simplify it, or lower its count");
  }
  return lead;
}

std::optional<Lead> BuiltInLead(const Line& line, const Lines& lines, const Profile& profile) {
  Lead lead;
  try {
    Compiler compiler(lines);
    Tokens tokens(line);
    lead = TakeLead(tokens, compiler);
  } catch (const ProfileError&) {
    // A profile that was written before this lead may give `car` or `lobby` another meaning, and stays valid.
    return std::nullopt;
  }
  // The server prefers this lead to the mode at the start, so the two must not read different bytes.
  if (lead.name == "mode" && !lines.at("race.mode").built_in) lead.address = profile.mode.AddressRead();
  if (!lead.address.defined()) return std::nullopt;
  return lead;
}

}  // namespace blurlan::game
