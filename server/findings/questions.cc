#include "server/findings/questions.h"

namespace blurlan::findings {
namespace {

const Answer kUnreadable{"unreadable", "It could not be read"};

std::vector<Question> Leads() {
  const std::vector<Answer> table = {
      {"held-8", "It held up, with fields of one byte"},
      {"held-16", "It held up, with fields of two bytes"},
      {"held-32", "It held up, with fields of four bytes"},
      {"unproven", "It held places, but the race had too little to check them against"},
      {"contradicted", "It held places that the cars contradict"},
      {"disputed", "The PCs read different places"},
      {"nonsense", "It held no order of the cars"},
      {"empty", "It stayed empty"},
      kUnreadable};
  const std::vector<Answer> names = {{"held", "Yes: it gave each PC's car its player's name"},
                                     {"unproven", "It fitted, but so might chance"},
                                     {"failed", "No"},
                                     kUnreadable};
  return {
      {"results", "Is the game's results table at 0x12260a8+0x10c8?", true, table},
      {"results-pointed", "Or is it at [0x12260a8]+0x10c8?", true, table},
      {"member-name",
       "Is each lobby member's name at +0x58?",
       true,
       {{"held", "Yes: every PC's player was listed"}, {"failed", "No"}, kUnreadable}},
      {"member-order", "Is lobby member i the driver of car i?", true, names},
      {"member-slot", "Is a lobby member's +0x11c the index of their car?", true, names},
      {"member-shared-slot",
       "Is a lobby member's +0x11c the same on every PC?",
       true,
       {{"held", "Yes, and no two members share one"}, {"failed", "No"}}},
      {"member-state", "Does a lobby member's +0xe8 turn 17 as their car finishes?", true, names},
      {"member-count",
       "Is the number of lobby members at [0x11b4530]+0x14?",
       true,
       {{"held", "Yes"}, {"failed", "No"}, kUnreadable}},
      {"member-mods",
       "Are a lobby member's mods at +0x150, +0x154 and +0x158?",
       true,
       {{"held", "Every PC read the same values"},
        {"failed", "The PCs read different values"},
        {"empty", "They were all 0"},
        kUnreadable}},
      {"car-model",
       "Does [car+0x2a8] name the car's model?",
       true,
       {{"held", "Every PC read the same text for each car"}, {"failed", "No"}, kUnreadable}},
      {"mode",
       "Is the mode 27 or 28 in a LAN race?",
       true,
       {{"from-start", "Yes, from the moment that the race appears"},
        {"later", "Yes, but only later"},
        {"never", "No"},
        kUnreadable}},
      {"playlist",
       "Is the playlist at 0x1235c54 on a LAN?",
       true,
       {{"custom", "It was 0, as for a custom game"},
        {"shared", "Every PC read the same other value"},
        {"differs", "The PCs read different values"},
        kUnreadable}},
      {"laps",
       "Are the lobby's laps those that the cars drive?",
       true,
       {{"agree", "Yes"}, {"disagree", "No"}, kUnreadable}},
      {"event-size",
       "Does +0x4 hold the size of events 2, 12 and 14?",
       true,
       {{"held", "Yes"}, {"failed", "No"}}},
  };
}

std::vector<Question> Behaviour() {
  return {
      {"finished-car",
       "What does a finished car do?",
       false,
       {{"stops", "It stops"},
        {"slows", "It drives on slowly"},
        {"vanishes", "It vanishes"},
        {"races-on", "It races on"}}},
      {"line",
       "Where do finishers brake or vanish?",
       false,
       {{"at-grid", "Within 15 m of the front row"},
        {"near-grid", "Up to 60 m past the front row"},
        {"elsewhere", "Further on"}}},
      {"timer",
       "What ends a race that has stragglers?",
       false,
       {{"third", "30 s after the third finisher"},
        {"first-45", "45 s after the winner"},
        {"first-75", "75 s after the winner"},
        {"other", "Another moment"},
        {"none", "Nothing: a car finished after the timers would have run out"}}},
      {"winner-repaired",
       "Is the winner's car repaired after the race?",
       false,
       {{"yes", "Yes"}, {"no", "No"}}},
      {"loading",
       "Does the number of cars count up while a race loads?",
       false,
       {{"counts-up", "Yes"}, {"at-once", "No"}}},
      {"leaver",
       "What becomes of a leaver's car?",
       false,
       {{"parks", "It stays where it is"},
        {"drives-on", "It drives on"},
        {"vanishes", "It vanishes"},
        {"removed", "It is removed, and the others are numbered again"}}},
      {"health",
       "Has another PC's car lost its health when the hit's event is sent?",
       false,
       {{"prompt", "Yes"}, {"late", "No: the health arrives later"}}},
      {"lag",
       "How far behind are other cars shown?",
       false,
       {{"short", "Under 100 ms"}, {"medium", "100 to 250 ms"}, {"long", "Over 250 ms"}}},
      {"bystanders",
       "Does a third PC see a hit between two other cars?",
       false,
       {{"all", "Yes, nearly all"}, {"some", "Some"}, {"none", "No"}}},
      {"own-index", "Is a PC's own car number 0?", false, {{"yes", "Yes"}, {"no", "No"}}},
      {"car-is-racer", "Is car i the same car as racer i?", false, {{"yes", "Yes"}, {"no", "No"}}},
      {"serial-start",
       "Do serials restart with each race?",
       false,
       {{"low", "The first was under 100"}, {"high", "The first was higher"}}},
      {"serial-firers", "Do two firers use one serial?", false, {{"shared", "Yes"}, {"distinct", "No"}}},
      {"serial-blast",
       "Does one serial cover several cars in one blast?",
       false,
       {{"shared", "Yes"}, {"distinct", "No: each car had its own"}}},
      {"padding", "What is in a hit's padding?", false, {{"zero", "Zeros"}, {"other", "Other bytes"}}},
      {"threads", "Which threads send, and can a send cause another?"},
      {"widths", "How wide are the racer's index, the number of local players and the mode?"},
  };
}

}  // namespace

std::span<const Question> Questions() {
  static const std::vector<Question> questions = [] {
    std::vector<Question> all = Leads();
    for (Question& question : Behaviour()) all.push_back(std::move(question));
    return all;
  }();
  return questions;
}

}  // namespace blurlan::findings
