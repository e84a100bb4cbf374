#pragma once

#include <limits>
#include <map>

#include "agent/spool/disk.h"

namespace blurlan::spool {

class FakeDisk final : public Disk {
 public:
  struct Content {
    std::string written;
    std::string synced;
  };

  std::vector<std::string> List() override {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto& entry : files) names.push_back(entry.first);
    return names;
  }
  absl::StatusOr<std::unique_ptr<File>> Open(const std::string& name) override {
    if (locked) return absl::FailedPreconditionError("in use");
    return std::make_unique<FakeFile>(*this, files[name]);
  }
  void Remove(const std::string& name) override { files.erase(name); }

  void CutPower() {
    for (auto& entry : files) entry.second.written = entry.second.synced;
  }
  size_t used_bytes() const {
    size_t bytes = 0;
    for (const auto& entry : files) bytes += entry.second.written.size();
    return bytes;
  }

  std::map<std::string, Content> files;
  size_t capacity_bytes = std::numeric_limits<size_t>::max();
  bool locked = false;  // As by a virus scanner.

 private:
  class FakeFile final : public File {
   public:
    FakeFile(FakeDisk& disk, Content& content) : disk_(disk), content_(content) {}

    absl::StatusOr<std::string> Read(uint64_t offset, size_t size) override {
      if (disk_.locked) return absl::FailedPreconditionError("in use");
      return content_.written.substr(std::min<size_t>(offset, content_.written.size()), size);
    }
    // A full disk takes what fits, as a real one does.
    absl::Status Write(uint64_t offset, std::string_view bytes) override {
      const size_t others = disk_.used_bytes() - content_.written.size();
      const std::string_view fits = bytes.substr(0, disk_.capacity_bytes - others - offset);
      content_.written.replace(offset, fits.size(), fits);
      return fits.size() == bytes.size() ? absl::OkStatus() : absl::ResourceExhaustedError("full");
    }
    absl::Status Sync() override {
      content_.synced = content_.written;
      return absl::OkStatus();
    }

   private:
    FakeDisk& disk_;
    Content& content_;
  };
};

}  // namespace blurlan::spool
