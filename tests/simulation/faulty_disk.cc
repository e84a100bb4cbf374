#include "tests/simulation/faulty_disk.h"

#include <algorithm>
#include <limits>

#include "agent/spool/frame.h"
#include "proto/status_macros.h"

namespace blurlan::simulation {
namespace {

// Far smaller than a disk's, so that the small frames of a small race are torn too.
constexpr size_t kSectorBytes = 64;

std::string StreamOf(const std::string& name) { return name.substr(0, name.find('.')); }

}  // namespace

class FaultyDisk::FaultyFile final : public spool::File {
 public:
  FaultyFile(FaultyDisk& disk, std::string name, std::unique_ptr<spool::File> file)
      : disk_(disk), name_(std::move(name)), file_(std::move(file)) {}

  absl::StatusOr<std::string> Read(uint64_t offset, size_t size) override {
    RETURN_IF_ERROR(disk_.MaybeFail());
    return file_->Read(offset, size);
  }

  absl::Status Write(uint64_t offset, std::string_view bytes) override {
    const size_t part = disk_.fate_.random().Below(static_cast<int>(bytes.size()));
    RETURN_IF_ERROR(file_->Write(offset, bytes.substr(0, part)));
    RETURN_IF_ERROR(disk_.MaybeFail());
    return file_->Write(offset, bytes);
  }

  absl::Status Sync() override {
    RETURN_IF_ERROR(disk_.MaybeFail());
    RETURN_IF_ERROR(file_->Sync());
    // A sync that reports an error may have worked all the same.
    if (disk_.fate_.Strikes(kPcDiskError, 100)) return absl::FailedPreconditionError("The sync failed.");
    disk_.NoteSynced(name_, *file_);
    disk_.MaybeCrash();
    return absl::OkStatus();
  }

 private:
  FaultyDisk& disk_;
  const std::string name_;
  const std::unique_ptr<spool::File> file_;
};

absl::StatusOr<std::unique_ptr<spool::File>> FaultyDisk::Open(const std::string& name) {
  RETURN_IF_ERROR(MaybeFail());
  ASSIGN_OR_RETURN(std::unique_ptr<spool::File> file, disk_.Open(name));
  return std::make_unique<FaultyFile>(*this, name, std::move(file));
}

void FaultyDisk::Remove(const std::string& name) {
  MaybeCrash();
  if (name.ends_with(".spool")) ledger_.at(StreamOf(name)).NoteSpoolRemoved();
  noted_bytes_.erase(name);
  disk_.Remove(name);
}

void FaultyDisk::Tick() {
  if (fate_.now_ms() < full_until_ms_) return;
  disk_.capacity_bytes = std::numeric_limits<size_t>::max();
  if (!fate_.Strikes(kPcDiskFull, 80)) return;
  disk_.capacity_bytes = disk_.used_bytes() + fate_.random().Below(500);
  full_until_ms_ = fate_.SomeTimeOn();
}

void FaultyDisk::MaybeCrash() {
  if (fate_.Strikes(kAgentCrash, 80)) throw AgentCrash{};
  if (fate_.Strikes(kPcPowerCut, 1500)) throw AgentCrash{.power_cut = true};
}

absl::Status FaultyDisk::MaybeFail() {
  MaybeCrash();
  return fate_.Strikes(kPcDiskError, 60) ? absl::FailedPreconditionError("The disk failed.")
                                         : absl::OkStatus();
}

void FaultyDisk::NoteSynced(const std::string& name, spool::File& file) {
  uint64_t& noted = noted_bytes_[name];
  spool::FrameScanner scanner(file, noted);
  while (const std::optional<spool::FrameScanner::Frame> frame = scanner.Next().value()) {
    v1::UploadRequest body;
    Require(body.ParseFromString(std::string(frame->body)), "a synced frame does not parse");
    for (const v1::Record& record : body.records()) ledger_.at(StreamOf(name)).NoteSpooled(record);
    noted = frame->end;
  }
}

void FaultyDisk::CutPower() {
  sim::Random& random = fate_.random();
  for (auto& [name, file] : disk_.files) {
    std::string left = file.synced;
    const int grown = static_cast<int>(file.written.size() - left.size());
    left.resize(left.size() + (random.Chance(1, 2) ? grown : random.Between(0, grown)), '\0');
    for (size_t at = 0; at < left.size(); at += kSectorBytes) {
      const size_t size = std::min(kSectorBytes, left.size() - at);
      if (random.Chance(3, 4)) {
        left.replace(at, size, file.written, at, size);
      } else if (at >= file.synced.size() && random.Chance(1, 2)) {
        for (size_t byte = at; byte < at + size; ++byte) left[byte] = static_cast<char>(random.Next());
      }
    }
    file.written = left;
  }
  // A file that was never synced may not have kept its name.
  std::erase_if(disk_.files,
                [&](const auto& entry) { return entry.second.synced.empty() && random.Chance(1, 2); });
  for (auto& [name, file] : disk_.files) file.synced = file.written;
}

}  // namespace blurlan::simulation
