#include "agent/scan/known_bytes.h"

#include <algorithm>
#include <vector>

#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

class Recorder : public game::Memory {
 public:
  explicit Recorder(const game::Memory& memory) : memory_(memory) {}

  bool Read(uint32_t address, void* out, uint32_t size) const override {
    reads_.push_back({address, uint64_t{address} + size});
    return memory_.Read(address, out, size);
  }
  const std::vector<Range>& reads() const { return reads_; }

 private:
  const game::Memory& memory_;
  mutable std::vector<Range> reads_;
};

struct Reading {
  std::optional<int64_t> value;
  std::vector<Range> reads;
};

Reading Watch(View& view, const Formula& formula, uint32_t index, uint32_t item = 0) {
  Reading reading = {view.Evaluate(formula, index, item)};
  if (formula.chain) {
    Chain part = {formula.chain->module, formula.chain->root};
    for (const uint64_t offset : formula.chain->offsets) {
      if (const auto address = Resolve(part, view.target()))
        reading.reads.push_back({*address, *address + 4});
      part.offsets.push_back(offset);
    }
    return reading;
  }
  game::Variables variables = view.VariablesFor(formula, index);
  variables.item = item;
  const Recorder recorder(view.memory());
  formula.expression.Evaluate(recorder, variables);
  reading.reads = recorder.reads();
  return reading;
}

// The first meaning stays.
void Explain(KnownBytes& known, Range range, const std::string& meaning) {
  known.try_emplace(range.begin, Known{static_cast<uint32_t>(range.end - range.begin), meaning});
}

}  // namespace

std::vector<Item> ListItems(View& view, const game::Line& collection, KnownBytes& known) {
  game::Line unfiltered = {.kind = collection.kind, .key = "unfiltered_" + collection.key};
  for (const std::string part : {"start", "first", "next", "stride", "count"}) {
    const std::string value = Layout::PartOf(collection, part);
    if (value.empty()) continue;
    unfiltered.value.append(unfiltered.value.empty() ? "" : ", ").append(part).append(" ").append(value);
  }
  std::vector<Item> items;
  for (uint32_t slot = 0; slot < game::kMaxItems; ++slot) {
    const std::string name = collection.key + " " + std::to_string(slot);
    const Reading item =
        Watch(view, view.layout().Compile(unfiltered.key + "(" + std::to_string(slot) + ")", &unfiltered),
              view.index());
    if (!item.value || !view.target().Get<uint8_t>(*item.value)) continue;
    items.push_back({slot, static_cast<uint32_t>(*item.value)});
    if (collection.kind != "table" && !item.reads.empty())
      Explain(known, item.reads.back(), "pointer to " + name);
    for (const std::string part : {"used", "key"}) {
      const std::string text = Layout::PartOf(collection, part);
      if (text.empty()) continue;
      const Reading reading = Watch(view, view.layout().Compile(text), view.index(), items.back().address);
      const std::string meaning = part + " = " + (reading.value ? std::to_string(*reading.value) : "-");
      if (!reading.reads.empty()) Explain(known, reading.reads.back(), meaning);
      if (part == "used" && reading.value.value_or(0) == 0) items.back().note = ", unused";
    }
  }
  return items;
}

KnownBytes FindKnownBytes(View& view) {
  KnownBytes known, links;
  if (view.target().pointer_bytes != 4) return known;
  bool racers_found = true;
  try {
    view.Racers();
  } catch (const Refusal&) {
    racers_found = false;  // The rest is still worth showing.
  }
  for (const auto& [name, line] : view.layout().lines()) {
    const bool of_state = line.kind == "let" || name.starts_with("race") || name.starts_with("player.");
    if (line.value == "none" || (line.kind.empty() && !of_state)) continue;
    try {
      if (!of_state) {
        ListItems(view, line, links);
        continue;
      }
      const Field field = view.layout().CompileField(line.value);
      if (field.formula.uses_racer && !racers_found) continue;
      uint32_t count = field.formula.uses_index ? view.race().count : 1;
      if (name == "race.local_racer") {
        count = game::Game(view.layout().profile(), view.memory()).Details(view.race()).local_count;
      }
      for (uint32_t index = 0; index < count; ++index) {
        const Reading reading = Watch(view, field.formula, index);
        const std::string meaning = line.key + " = " + view.Show(field, index);
        if (reading.value && field.form != Field::Form::kNumber) {
          Explain(
              known,
              {static_cast<uint64_t>(*reading.value), static_cast<uint64_t>(*reading.value) + field.Bytes()},
              meaning);
        } else if (reading.value && !reading.reads.empty()) {
          Explain(known, reading.reads.back(), meaning);
        }
        for (const Range& read : reading.reads) Explain(links, read, "on the way to " + line.key);
      }
    } catch (const Refusal&) {
      continue;  // A name that needs an event's payload, or racers that cannot be found.
    }
  }
  known.merge(links);
  return known;
}

}  // namespace blurlan::scan
