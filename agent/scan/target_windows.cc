#include <windows.h>
// After windows.h, which it needs.
#include <tlhelp32.h>

#include <algorithm>

#include "agent/ring/text.h"
#include "agent/scan/images.h"
#include "agent/scan/target.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

Handle Snapshot(DWORD what, uint32_t pid) {
  // It fails with this error while the process is loading a module.
  HANDLE snapshot = CreateToolhelp32Snapshot(what, pid);
  for (int tries = 0; snapshot == INVALID_HANDLE_VALUE && GetLastError() == ERROR_BAD_LENGTH && tries < 50;
       ++tries) {
    Sleep(20);
    snapshot = CreateToolhelp32Snapshot(what, pid);
  }
  return {snapshot == INVALID_HANDLE_VALUE ? nullptr : snapshot, CloseHandle};
}

bool Active(HANDLE process) {
  DWORD code = 0;
  return GetExitCodeProcess(process, &code) && code == STILL_ACTIVE;
}

bool UnderWow64(HANDLE process) {
  BOOL under = FALSE;
  return IsWow64Process(process, &under) && under;
}

class WindowsTarget : public Target {
 public:
  explicit WindowsTarget(uint32_t id)
      : process_(OpenProcess(PROCESS_VM_READ | PROCESS_QUERY_INFORMATION, FALSE, id), CloseHandle) {
    const bool denied = !process_ && GetLastError() == ERROR_ACCESS_DENIED;
    pid = id;
    if (denied) {
      Refuse("Windows denies access to process " + std::to_string(pid) +
                 ", which runs as administrator or as another user, or is protected",
             "run blurlan-scan from a prompt opened with \"Run as administrator\", or start the game without "
             "that");
    }
    if (!process_)
      Refuse("No process has the id " + std::to_string(pid), "check --pid, or leave it out to find the game");
    CheckRunning();
    if (UnderWow64(GetCurrentProcess()) && !UnderWow64(process_.get())) {
      Refuse("Process " + std::to_string(pid) +
                 " is 64-bit, and blurlan-scan.exe reads only 32-bit ones like Blur.exe",
             "check --pid, or run that program on Linux or under Wine and use the Linux blurlan-scan");
    }
    run = RunOf(pid);
    FindRegions();
    FindModules();
  }

  bool Read(uint64_t address, void* out, size_t size) const override {
    SIZE_T read = 0;
    return address <= UINTPTR_MAX &&
           ReadProcessMemory(process_.get(), reinterpret_cast<void*>(address), out, size, &read) &&
           read == size;
  }
  bool Running() const override { return Active(process_.get()); }

 private:
  void FindRegions() {
    constexpr DWORD kWritable =
        PAGE_READWRITE | PAGE_WRITECOPY | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY;
    constexpr DWORD kExecutable = PAGE_EXECUTE_READ | PAGE_EXECUTE_READWRITE | PAGE_EXECUTE_WRITECOPY;
    // A guard page belongs to a stack, and uncached memory to the graphics card.
    constexpr DWORD kLeftAlone = PAGE_GUARD | PAGE_NOCACHE | PAGE_WRITECOMBINE;
    MEMORY_BASIC_INFORMATION info;
    for (uint64_t address = 0;
         address <= UINTPTR_MAX &&
         VirtualQueryEx(process_.get(), reinterpret_cast<void*>(address), &info, sizeof info) != 0;
         address += info.RegionSize) {
      const DWORD rights = info.State == MEM_COMMIT ? info.Protect : 0;
      if ((rights & (PAGE_READONLY | kWritable | kExecutable)) == 0 || (rights & kLeftAlone) != 0) continue;
      regions.push_back(
          {{address, address + info.RegionSize}, (rights & kWritable) != 0, (rights & kExecutable) != 0});
    }
  }

  void FindModules() {
    const Handle snapshot = Snapshot(TH32CS_SNAPMODULE, pid);
    MODULEENTRY32W entry = {.dwSize = sizeof entry};
    for (BOOL more = Module32FirstW(snapshot.get(), &entry); more;
         more = Module32NextW(snapshot.get(), &entry)) {
      const auto base = reinterpret_cast<uintptr_t>(entry.modBaseAddr);
      // A packer may have wiped the header.
      Module module = WindowsImageAt(*this, base).value_or(Module{{base, base + entry.modBaseSize}});
      module.name = Printable(ring::ToUtf8(entry.szModule));
      module.windows = true;
      module.program = modules.empty();
      if (module.program) {
        name = module.name;
        folder = std::filesystem::path(entry.szExePath).parent_path();
      }
      modules.push_back(module);
    }
    std::ranges::sort(modules, {}, &Module::begin);
  }

  const Handle process_;
};

}  // namespace

std::string RunOf(uint32_t pid) {
  const Handle process(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, pid), CloseHandle);
  FILETIME created{}, ended{}, kernel{}, user{};
  if (!process || !Active(process.get()) || !GetProcessTimes(process.get(), &created, &ended, &kernel, &user))
    return "";
  return Hex(uint64_t{created.dwHighDateTime} << 32 | created.dwLowDateTime);
}

std::unique_ptr<Target> OpenTarget(uint32_t pid) { return std::make_unique<WindowsTarget>(pid); }

std::vector<uint32_t> ProcessesNamed(const std::string& name) {
  std::vector<uint32_t> pids;
  const Handle snapshot = Snapshot(TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32W entry = {.dwSize = sizeof entry};
  for (BOOL more = Process32FirstW(snapshot.get(), &entry); more;
       more = Process32NextW(snapshot.get(), &entry)) {
    if (Lower(ring::ToUtf8(entry.szExeFile)) == Lower(name)) pids.push_back(entry.th32ProcessID);
  }
  return pids;
}

}  // namespace blurlan::scan
