#include <iostream>

#include "agent/ring/text.h"
#include "agent/scan/commands.h"
#include "agent/scan/view.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

uint32_t FindProcess(const std::string& name) {
  const std::vector<uint32_t> pids = ProcessesNamed(name);
  if (pids.empty()) Refuse("No program named " + name + " is running", "start it, or give --name or --pid");
  if (pids.size() == 1) return pids[0];
  std::string list;
  for (const uint32_t pid : pids) list += " " + std::to_string(pid);
  Refuse("Several programs are named " + name, "give --pid with one of" + list);
}

std::string SendState(const Target& target, const game::Profile& profile) {
  constexpr uint8_t kJump = 0xe9;
  std::vector<uint8_t> found(profile.send_code.size());
  if (!target.Read(profile.send_address, found.data(), found.size()))
    return "unreadable, so this is another build";
  if (found == profile.send_code) return "has the profile's code";
  return found[0] == kJump ? "starts with a jump, as when the hook or a mod is on it"
                           : "has other code, so this is another build";
}

void ShowKeys(View& view) {
  for (const auto& [key, line] : view.layout().lines()) {
    if ((!key.starts_with("race.") && !key.starts_with("player.")) || line.value == "none") continue;
    std::cout << key << " = " << view.Show(view.layout().CompileField(key), 0) << '\n';
  }
}

void ShowRacers(View& view) {
  const std::vector<uint32_t> racers = view.Racers();
  if (const std::optional<RacerTable>& table = view.racer_table()) {
    std::cout << "\nThe racers were recognised by their index and health, in a table at " << table->start
              << ".\n";
    if (InOrder(*table, racers, view.memory())) {
      std::cout << "If that holds in every race, this line spares the hook the game's look-up:\n"
                << "racer.address = [" << table->start << " + " << Hex(table->stride) << " * i]\n";
    }
  }
  for (uint32_t index = 0; index < racers.size(); ++index) {
    std::cout << "\nracer " << index << (index == view.index() ? "*" : " ") << " at "
              << (racers[index] == 0 ? "-" : Hex(racers[index]));
    for (const std::string key : {"health", "shielded", "place", "lap", "finished", "position"}) {
      const auto line = view.layout().lines().find("racer." + key);
      if (line == view.layout().lines().end() || line->second.value == "none") continue;
      std::cout << "  " << key << " " << view.Show(view.layout().CompileField(line->first), index);
    }
  }
  std::cout << '\n';
}

}  // namespace

std::unique_ptr<Target> Attach(const Options& options) {
  std::unique_ptr<Target> target = OpenTarget(options.pid ? *options.pid : FindProcess(options.name));
  return options.guest_base ? GuestOf(std::move(target), *options.guest_base) : std::move(target);
}

std::filesystem::path ProfileFile(const Options& options, const Target& target) {
  if (!options.profile.empty()) return std::filesystem::absolute(ring::PathFromUtf8(options.profile));
  std::error_code ignored;
  const std::filesystem::path beside = target.folder / game::kLocalProfileName;
  return !target.folder.empty() && std::filesystem::exists(beside, ignored) ? beside : "";
}

void Info(const Options& options) {
  const std::unique_ptr<Target> target = Attach(options);
  uint64_t writable = 0;
  for (const Region& region : target->regions) writable += region.writable ? region.end - region.begin : 0;
  std::cout << "Process " << target->pid << ", " << target->name << ": " << target->pointer_bytes * 8
            << "-bit, with " << (writable + 999'999) / 1'000'000 << " MB of writable memory and "
            << Count(target->modules.size(), "module") << ".\n";
  for (const Module& module : target->modules) {
    if (!module.program && !options.all) continue;
    std::cout << Hex(module.begin) << ".." << Hex(module.end) << "  " << module.name
              << (module.fixed ? ", never relocated\n" : "\n");
  }
  if (target->pointer_bytes != 4) return;

  const std::filesystem::path file = ProfileFile(options, *target);
  View view(*target, file, options.index);
  const game::Profile& profile = view.layout().profile();
  std::cout << "\nThe profile is " << (file.empty() ? "the built-in one" : ring::ToUtf8(file)) << ".\n"
            << "send.address " << Hex(profile.send_address) << ": " << SendState(*target, profile) << '\n';
  ShowKeys(view);
  if (view.race().running()) ShowRacers(view);
}

}  // namespace blurlan::scan
