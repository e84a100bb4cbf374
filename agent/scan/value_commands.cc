#include <algorithm>
#include <iostream>
#include <map>

#include "agent/ring/text.h"
#include "agent/scan/commands.h"
#include "agent/scan/scan_file.h"
#include "agent/scan/view.h"
#include "agent/scan/words.h"
#include "agent/scan/work.h"

namespace blurlan::scan {
namespace {

constexpr uint64_t kObjectBytes = 0x1000;

std::unique_ptr<Target> Reattach(const ScanSettings& settings, const Options& options) {
  const auto refuse = [&](const std::string& cause) {
    Refuse(options.file + " is a scan of process " + std::to_string(settings.pid) + ", " + cause,
           "start anew with `blurlan-scan search`");
  };
  if (options.pid && *options.pid != settings.pid) refuse("not of " + std::to_string(*options.pid));
  if (RunOf(settings.pid) != settings.run)
    refuse("which has ended, and a restarted program has other addresses");
  return Attach({.pid = settings.pid, .guest_base = settings.guest_base});
}

// A scan and the process that it is of. Objects are looked up afresh, so a scan of them outlasts a race.
class Session {
 public:
  Session(const Target& target, const ScanSettings& settings)
      : settings_(settings), view_(target, ring::PathFromUtf8(settings.profile), settings.index) {
    for (const std::string& object : settings.objects) bases_.push_back(view_.Address(object));
    for (uint32_t object = 0; object < std::max<size_t>(bases_.size(), 1) && !settings.key.empty();
         ++object) {
      view_.layout().CheckLine(settings.key, Read(Place(object, 0)));
    }
  }

  uint64_t Base(uint32_t object) const { return bases_.empty() ? 0 : bases_[object]; }

  // Shows the first candidates, as they are now.
  void Report(const std::string& file, uint64_t most) {
    ScanReader reader(file);
    uint64_t count = 0;
    for (Block block; reader.Next(block); count += block.offsets.size()) {
      for (size_t n = 0; n < block.offsets.size() && count + n < most; ++n)
        std::cout << Line(block.object, block.start + block.offsets[n]) << '\n';
    }
    std::cout << "# " << Count(count, "candidate") << (count > most ? ", of which --show lists more" : "")
              << ".\n";
  }

 private:
  std::string Place(uint32_t object, uint64_t offset) const {
    if (bases_.empty()) return Spell(ChainAt(view_.target(), offset));
    const std::string& text = settings_.objects[object];
    const auto key = view_.layout().lines().find(Lower(text));
    return (key == view_.layout().lines().end() ? text : key->second.value) + " + " + Hex(offset);
  }
  std::string Read(const std::string& place) const {
    return (settings_.key == "racer.position" ? "vec3" : NameOf(settings_.type)) + "[" + place + "]";
  }

  std::string Line(uint32_t object, uint64_t offset) {
    const std::string read = Read(Place(object, offset));
    const Field field = view_.layout().CompileField(read);
    const std::string comment = "  # now " + view_.Show(field, view_.index());
    if (bases_.empty() && view_.target().ModuleAt(offset) == nullptr) {
      return read + comment + "; not static, so it needs a pointer scan";
    }
    std::string line = (settings_.key.empty() ? "" : settings_.key + " = ") + read + comment;
    if (!field.formula.uses_index) return line;
    line += "; by racer:";
    for (uint32_t index = 0; index < view_.race().count; ++index) line += " " + view_.Show(field, index);
    return line;
  }

  const ScanSettings& settings_;
  View view_;
  std::vector<uint64_t> bases_;
};

// A slip of the finger must not cost the scan so far.
void Finish(ScanWriter& writer, const Target& target, const std::string& remedy) {
  target.CheckRunning();
  if (writer.candidates() == 0) Refuse("Nothing matches, so the file stays as it was", remedy);
  writer.Commit();
}

Condition ConditionOf(const Options& options, Type type) {
  using Kind = Condition::Kind;
  const std::map<std::string, Kind> kinds = {{"equal", Kind::kEqual},
                                             {"changed", Kind::kChanged},
                                             {"unchanged", Kind::kUnchanged},
                                             {"increased", Kind::kIncreased},
                                             {"decreased", Kind::kDecreased}};
  const auto kind = kinds.find(Lower(options.condition));
  if (kind == kinds.end() || (kind->second == Kind::kEqual) == options.value.empty()) {
    Refuse(game::Quoted(Printable(Trim(options.condition + " " + options.value))) + " is not a condition",
           "use equal VALUE, changed, unchanged, increased or decreased");
  }
  return kind->second == Kind::kEqual ? EqualTo(type, options.value) : Condition{kind->second};
}

}  // namespace

void Search(const Options& options) {
  const Type type = TypeNamed(options.type);
  const Condition condition = Lower(options.value) == "unknown" ? Condition() : EqualTo(type, options.value);
  if (options.size && options.objects.empty()) Refuse("--size is that of an object", "give --in too");
  const std::unique_ptr<Target> target = Attach(options);
  const ScanSettings settings = {target->pid,
                                 target->run,
                                 options.guest_base,
                                 ring::ToUtf8(ProfileFile(options, *target)),
                                 options.index,
                                 type,
                                 options.unaligned ? 1 : BytesOf(type),
                                 Lower(options.key),
                                 options.objects};
  Session session(*target, settings);
  std::vector<Range> ranges(settings.objects.size(), {0, options.size.value_or(kObjectBytes)});
  for (const Region& region : target->regions) {
    if (settings.objects.empty() && region.writable) ranges.push_back(region);
  }
  uint64_t total = 0;
  for (const Range& range : ranges) total += range.end - range.begin;

  ScanWriter writer(options.file, settings);
  Progress progress(&std::cerr, "Searching", total);
  Block block;
  for (uint32_t number = 0; number < ranges.size(); ++number) {
    block.object = settings.objects.empty() ? 0 : number;
    for (block.start = ranges[number].begin; block.start < ranges[number].end; block.start += kBlockBytes) {
      const uint32_t bytes = std::min<uint64_t>(kBlockBytes, ranges[number].end - block.start);
      FillBlock(block, bytes, settings.step, type);
      Narrow(block, session.Base(block.object), *target, type, condition);
      writer.Add(block);
      progress.Advance(bytes);
    }
  }
  Finish(writer, *target, "try another type, the value less one, or unknown");
  session.Report(options.file, options.show);
}

void NarrowScan(const Options& options) {
  ScanReader reader(options.file);
  const ScanSettings& settings = reader.settings();
  const Condition condition = ConditionOf(options, settings.type);
  const std::unique_ptr<Target> target = Reattach(settings, options);
  Session session(*target, settings);
  ScanWriter writer(options.file, settings);
  Progress progress(&std::cerr, "Narrowing", std::filesystem::file_size(ring::PathFromUtf8(options.file)));
  for (Block block; reader.Next(block); progress.Advance(reader.frame_bytes())) {
    Narrow(block, session.Base(block.object), *target, settings.type, condition);
    writer.Add(block);
  }
  Finish(writer, *target, "narrow it in another way, or search anew with another type");
  session.Report(options.file, options.show);
}

void Results(const Options& options) {
  ScanSettings settings = ScanReader(options.file).settings();
  if (!options.key.empty()) settings.key = Lower(options.key);
  const std::unique_ptr<Target> target = Reattach(settings, options);
  Session(*target, settings).Report(options.file, options.show);
}

}  // namespace blurlan::scan
