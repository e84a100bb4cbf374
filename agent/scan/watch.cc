// The commands that show memory as it changes.
#include <algorithm>
#include <chrono>
#include <functional>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <thread>

#include "agent/ring/text.h"
#include "agent/scan/commands.h"
#include "agent/scan/known_bytes.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

constexpr uint64_t kRowBytes = 16;

// Calls `look` with the time since the start, until the time is up or the process ends.
void Repeat(const Options& options, View& view, const std::function<void(const std::string& time)>& look) {
  const auto start = std::chrono::steady_clock::now();
  for (double elapsed_s = 0; !options.seconds || elapsed_s <= static_cast<double>(*options.seconds);) {
    if (!view.target().Running()) {
      std::cerr << "The process has ended.\n";
      return;
    }
    std::ostringstream time;
    time << std::fixed << std::setprecision(2) << elapsed_s;
    view.Refresh();
    look(time.str());
    std::cout << std::flush;
    std::this_thread::sleep_for(std::chrono::milliseconds(options.every_ms));
    elapsed_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
}

// Known bytes stand in brackets, with their meaning at the end of the row.
std::string Row(const Target& target, Range row, uint64_t base, const KnownBytes& known,
                std::optional<Type> type) {
  constexpr uint64_t kLongestField = 512;
  std::vector<uint8_t> bytes(row.end - row.begin);
  const std::vector<Range> holes = target.ReadAround(row.begin, bytes);
  std::ostringstream text;
  text << "+0x" << std::hex << std::setw(3) << std::setfill('0') << row.begin - base << ' ';
  std::string cells(3 * kRowBytes + 1, ' ');
  for (size_t n = 0; n < bytes.size(); ++n) {
    const bool missing =
        std::ranges::any_of(holes, [&](const Range& hole) { return hole.Holds(row.begin + n); });
    cells.replace(3 * n + 1, 2, missing ? "--" : ring::Hex({&bytes[n], 1}));
  }
  std::string notes;
  for (auto field = known.lower_bound(row.begin - std::min(row.begin, kLongestField));
       field != known.end() && field->first < row.end; ++field) {
    const Range range = {field->first, field->first + field->second.bytes};
    if (range.end <= row.begin) continue;
    if (range.end <= row.end) cells[3 * (range.end - row.begin)] = ']';
    if (range.begin < row.begin) continue;
    char& opener = cells[3 * (range.begin - row.begin)];
    opener = opener == ']' ? '|' : '[';
    notes += "  +" + Hex(range.begin - base) + " " + field->second.meaning;
  }
  text << cells << std::setfill(' ');
  for (size_t at = 0; type && holes.empty() && at + BytesOf(*type) <= bytes.size(); at += BytesOf(*type)) {
    text << ' ' << std::setw(static_cast<int>(3 * BytesOf(*type) + 1)) << ShowValue(*type, &bytes[at]);
  }
  const std::string line = text.str() + notes;
  return std::string(Trim(line));
}

// Up to the last field that the profile knows, as it does not know sizes.
uint64_t LikelyBytes(uint64_t base, const KnownBytes& known) {
  uint64_t bytes = 0x100;
  for (auto field = known.lower_bound(base); field != known.lower_bound(base + 0x1000); ++field) {
    bytes = (field->first + field->second.bytes - base + 0xff) / 0x100 * 0x100;
  }
  return bytes;
}

struct Dump {
  std::string title;
  std::vector<std::string> rows;
};

std::vector<Dump> DumpsOf(const Options& options, View& view) {
  const std::optional<Type> type =
      options.type.empty() ? std::nullopt : std::optional(TypeNamed(options.type));
  KnownBytes known = FindKnownBytes(view);
  std::vector<Dump> dumps;
  const auto add = [&](const std::string& name, uint64_t base, std::optional<uint64_t> size,
                       const std::string& note) {
    Dump& dump = dumps.emplace_back(Dump{name + " at " + Hex(base) + note});
    const uint64_t end = base + size.value_or(LikelyBytes(base, known));
    for (uint64_t at = base; at < end; at += kRowBytes)
      dump.rows.push_back(Row(view.target(), {at, std::min(end, at + kRowBytes)}, base, known, type));
  };
  const game::Line* collection = view.layout().Collection(options.what);
  if (collection == nullptr) {
    add(options.what, view.Address(options.what), options.size, "");
    return dumps;
  }
  std::optional<uint64_t> size = options.size;
  if (!size && collection->kind == "table") {
    const Formula stride = view.layout().Compile(Layout::PartOf(*collection, "stride"));
    size = std::clamp<int64_t>(view.Evaluate(stride, view.index()).value_or(0), 1, 0x1000);
  }
  for (const Item& item : ListItems(view, *collection, known))
    add(collection->key + " " + std::to_string(item.slot), item.address, size, item.note);
  if (dumps.empty())
    Refuse("The " + collection->kind + " " + collection->key + " has no readable item now",
           "start a race, or check its line in the profile");
  return dumps;
}

void PrintChanges(const std::vector<Dump>& before, const std::vector<Dump>& now, const std::string& prefix) {
  for (const Dump& dump : now) {
    const auto earlier = std::ranges::find(before, dump.title, &Dump::title);
    std::string rows;
    for (size_t n = 0; n < dump.rows.size(); ++n) {
      if (earlier == before.end() || n >= earlier->rows.size() || earlier->rows[n] != dump.rows[n])
        rows += dump.rows[n] + "\n";
    }
    if (!rows.empty()) std::cout << prefix << dump.title << '\n' << rows;
  }
}

}  // namespace

void Inspect(const Options& options) {
  const std::unique_ptr<Target> target = Attach(options);
  View view(*target, ProfileFile(options, *target), options.index);
  std::vector<Dump> shown = DumpsOf(options, view);
  PrintChanges({}, shown, "");
  if (!options.watch && !options.seconds) return;
  Repeat(options, view, [&](const std::string& time) {
    try {
      std::vector<Dump> now = DumpsOf(options, view);
      PrintChanges(shown, now, time + " s: ");
      shown = std::move(now);
    } catch (const Refusal&) {
      if (!shown.empty()) std::cout << time << " s: gone\n";  // As between races.
      shown.clear();
    }
  });
}

void Trace(const Options& options) {
  const std::unique_ptr<Target> target = Attach(options);
  View view(*target, ProfileFile(options, *target), options.index);
  std::vector<Field> fields;
  std::string heading = "seconds";
  for (const std::string& text : options.expressions) {
    fields.push_back(view.layout().CompileField(text));
    heading += '\t' + Printable(text);
  }
  const auto values = [&] {
    std::string line;
    for (const Field& field : fields) {
      line += '\t' + view.Show(field, options.all ? 0 : view.index());
      for (uint32_t index = 1; options.all && field.formula.uses_index && index < view.race().count; ++index)
        line += ' ' + view.Show(field, index);
    }
    return line;
  };
  values();  // What is refused at once is the user's to put right. Later it is a race being set up.
  std::cout << heading << '\n';
  std::string shown;
  Repeat(options, view, [&](const std::string& time) {
    std::string line;
    try {
      line = values();
    } catch (const Refusal& refusal) {
      line = std::string("\t# ") + refusal.what();
    }
    if (line != shown) std::cout << time << line << '\n';
    shown = line;
  });
}

}  // namespace blurlan::scan
