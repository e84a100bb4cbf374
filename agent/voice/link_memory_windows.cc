#include <windows.h>

#include <fstream>

#include "agent/host/desktop.h"
#include "agent/ring/text.h"
#include "agent/voice/link_memory.h"

namespace blurlan::voice {
namespace {

// Takes the handle over. It fails for memory that is too small.
LinkMemory Map(HANDLE mapping, TextUnit unit) {
  if (mapping == nullptr) return {};
  void* start = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, LinkBytes(unit));
  CloseHandle(mapping);  // The view keeps it.
  if (start == nullptr) return {};
  return {{start, UnmapViewOfFile}, unit};
}

// Empty outside Wine. Wine shows the files of Linux as drive Z.
std::string LinuxUserId() {
  if (host::SystemName() != "Wine") return "";
  std::ifstream status(R"(Z:\proc\self\status)");
  std::string word;
  while (status >> word && word != "Uid:") {
  }
  return status >> word ? word : "";
}

// Whoever plays under Wine or Proton most likely runs the Mumble for Linux, whose memory is a file.
LinkMemory OpenOfLinux(const std::string& name) {
  static const std::string user = LinuxUserId();
  if (user.empty()) return {};
  HANDLE file =
      CreateFileW(ring::PathFromUtf8(R"(Z:\dev\shm\)" + name + "." + user).c_str(),
                  GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  const bool whole = GetFileSize(file, nullptr) >= LinkBytes(TextUnit::kUtf32);
  HANDLE mapping = whole ? CreateFileMappingW(file, nullptr, PAGE_READWRITE, 0, 0, nullptr) : nullptr;
  CloseHandle(file);
  return Map(mapping, TextUnit::kUtf32);
}

}  // namespace

LinkMemory OpenLinkMemory(const std::string& name) {
  LinkMemory memory =
      Map(OpenFileMappingW(FILE_MAP_WRITE, FALSE, ring::PathFromUtf8(name).c_str()), TextUnit::kUtf16);
  return memory.bytes ? memory : OpenOfLinux(name);
}

}  // namespace blurlan::voice
