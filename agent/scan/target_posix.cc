#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <sstream>

#include "agent/scan/denial.h"
#include "agent/scan/images.h"
#include "agent/scan/target.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

namespace fs = std::filesystem;

fs::path ProcFolder(uint32_t pid) { return "/proc/" + std::to_string(pid); }

std::string FirstPart(const fs::path& file, char end = '\n') {
  std::string text;
  std::getline(std::ifstream(file), text, end);
  return text;
}

// Wine puts the Windows path of its program here.
std::string ProgramName(uint32_t pid) {
  const std::string path = FirstPart(ProcFolder(pid) / "cmdline", '\0');
  return Printable(path.substr(path.find_last_of("/\\") + 1));
}

struct Mapping : Region {
  bool starts_file = false;
  std::string path;
};

std::vector<Mapping> ReadableMappings(uint32_t pid) {
  std::vector<Mapping> mappings;
  std::ifstream maps(ProcFolder(pid) / "maps");
  for (std::string line; std::getline(maps, line);) {
    std::istringstream fields(line);
    Mapping mapping;
    char dash = 0;
    uint64_t offset = 0;
    std::string rights, device, inode;
    fields >> std::hex >> mapping.begin >> dash >> mapping.end >> rights >> offset >> device >> inode;
    std::getline(fields >> std::ws, mapping.path);
    const std::string& path = mapping.path;
    // A graphics card's memory is slow to read, and holds nothing of the game's state.
    const bool hardware =
        path.starts_with("/dev/") && !path.starts_with("/dev/shm/") && !path.starts_with("/dev/zero");
    if (rights.size() < 3 || rights[0] != 'r' || hardware || path.starts_with("[v")) continue;
    mapping.writable = rights[1] == 'w';
    mapping.executable = rights[2] == 'x';
    mapping.starts_file = offset == 0 && path.starts_with('/');
    if (path.ends_with(" (deleted)")) mapping.path.resize(path.rfind(' '));
    mappings.push_back(mapping);
  }
  return mappings;
}

class LinuxTarget : public Target {
 public:
  explicit LinuxTarget(uint32_t id) {
    pid = id;
    run = RunOf(pid);
    if (run.empty())
      Refuse("No process has the id " + std::to_string(pid), "check --pid, or leave it out to find the game");
    name = ProgramName(pid);
    const std::vector<Mapping> mappings = ReadableMappings(pid);
    // Yama lets anybody see the mappings, so only a read tells.
    if (mappings.empty() || (!Get<char>(mappings[0].begin) && errno == EPERM)) ExplainDenial();

    if (std::ranges::any_of(
            mappings, [](auto& mapping) { return mapping.path.find("/ntdll.") != std::string::npos; })) {
      FindWindowsModules(mappings);
    }
    if (std::ranges::none_of(modules, &Module::program)) FindElfModules(mappings);
    // The program decides, as a 64-bit Wine can run a 32-bit one.
    const auto program = std::ranges::find_if(modules, &Module::program);
    pointer_bytes = program == modules.end() ? sizeof(void*) : program->pointer_bytes;
    std::erase_if(modules, [this](const Module& module) { return module.pointer_bytes != pointer_bytes; });
    for (const Region& region : mappings) {
      if (pointer_bytes == 8 || region.end <= 1ULL << 32) regions.push_back(region);
    }
  }

  // Unlike /proc/PID/mem, this fails on pages that the process itself could not read.
  bool Read(uint64_t address, void* out, size_t size) const override {
    const iovec local = {out, size};
    const iovec remote = {reinterpret_cast<void*>(address), size};
    return process_vm_readv(static_cast<pid_t>(pid), &local, 1, &remote, 1, 0) == static_cast<ssize_t>(size);
  }
  bool Running() const override { return RunOf(pid) == run; }

 private:
  [[noreturn]] void ExplainDenial() const {
    CheckRunning();
    int scope = 0;
    std::ifstream("/proc/sys/kernel/yama/ptrace_scope") >> scope;
    uid_t owner = 0;
    std::ifstream status(ProcFolder(pid) / "status");
    for (std::string word; status >> word;) {
      if (word == "Uid:") status >> owner;
    }
    RefuseDenied(pid, owner == geteuid(), scope);
  }

  void FindWindowsModules(const std::vector<Mapping>& mappings) {
    constexpr uint64_t kAlignment = 0x10000;
    for (const Mapping& mapping : mappings) {
      // From a drive that it cannot map, Wine copies even the header, which then lies amid nameless memory.
      const uint64_t end =
          mapping.path.empty() ? std::min<uint64_t>(mapping.end, 1ULL << 32) : mapping.begin + 1;
      for (uint64_t base = (mapping.begin + kAlignment - 1) & -kAlignment; base < end; base += kAlignment) {
        std::optional<Module> module = ModuleAt(base) ? std::nullopt : WindowsImageAt(*this, base);
        if (!module) continue;
        const fs::path file = mapping.path;
        module->name = Printable(file.filename().string());
        if (file.empty()) module->name = module->program && !ModuleNamed(name) ? name : "image-" + Hex(base);
        if (module->program && std::ranges::any_of(modules, &Module::program)) module->program = false;
        if (module->program) folder = file.parent_path();
        modules.push_back(*module);
      }
    }
  }

  void FindElfModules(const std::vector<Mapping>& mappings) {
    modules.clear();
    std::error_code unknown;
    const std::string program = fs::read_symlink(ProcFolder(pid) / "exe", unknown);
    for (const Mapping& mapping : mappings) {
      if (!mapping.starts_file || ModuleAt(mapping.begin)) continue;
      std::optional<Module> module = ElfImageAt(*this, mapping.begin);
      if (!module) continue;
      module->name = Printable(fs::path(mapping.path).filename().string());
      module->program = program == mapping.path || program == mapping.path + " (deleted)";
      modules.push_back(*module);
    }
    folder = fs::path(program).parent_path();
  }
};

}  // namespace

std::string RunOf(uint32_t pid) {
  constexpr size_t kStartTime = 19;  // Counted from the state, which follows the name.
  const std::string line = FirstPart(ProcFolder(pid) / "stat", '\0');
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>(rest), {});
  if (fields.size() <= kStartTime || fields[0] == "Z") return "";
  return FirstPart("/proc/sys/kernel/random/boot_id") + "/" + fields[kStartTime];
}

std::unique_ptr<Target> OpenTarget(uint32_t pid) { return std::make_unique<LinuxTarget>(pid); }

std::vector<uint32_t> ProcessesNamed(const std::string& name) {
  std::vector<uint32_t> pids;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const std::optional<uint64_t> pid = ParseNumber(entry.path().filename().string());
    if (pid && Lower(ProgramName(*pid)) == Lower(name)) pids.push_back(*pid);
  }
  return pids;
}

}  // namespace blurlan::scan
