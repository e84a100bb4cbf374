#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <thread>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "agent/app/commands.h"
#include "agent/app/console.h"
#include "agent/files/capture_file.h"
#include "agent/host/state_folder.h"
#include "agent/uplink/batcher.h"
#include "agent/uplink/finding_link.h"
#include "proto/limits.h"
#include "proto/status_macros.h"

namespace blurlan::agent {
namespace {

namespace fs = std::filesystem;

// Sends one file. An error is about the server and ends the replay; what is wrong with the file is a fault.
class FileReplay {
 public:
  FileReplay(uplink::Batcher& batcher, const fs::path& path, std::vector<std::string>& faults)
      : batcher_(batcher), path_(path), name_(PathText(path)), faults_(faults) {}

  absl::Status Run() {
    std::ifstream input(path_, std::ios::binary);
    if (!input) {
      faults_.push_back(absl::StrCat("Cannot read ", name_, "; check the file's name and permissions."));
      return absl::OkStatus();
    }
    files::CaptureReader reader(input);
    for (v1::Record record; reader.Next(record);) RETURN_IF_ERROR(Add(std::move(record)));
    RETURN_IF_ERROR(Flush(/*at_rest=*/true));
    Report(reader);
    return absl::OkStatus();
  }

 private:
  absl::Status Add(v1::Record record) {
    if (record.has_header()) {
      RETURN_IF_ERROR(Flush(/*at_rest=*/true));
      *batch_.mutable_header() = record.header();
      refused_ = false;
      return absl::OkStatus();
    }
    if (batch_bytes_ >= kBatchBytes ||
        (!batch_.records().empty() && record.seq() <= batch_.records().rbegin()->seq())) {
      RETURN_IF_ERROR(Flush(/*at_rest=*/false));
    }
    batch_bytes_ += record.ByteSizeLong();
    *batch_.add_records() = std::move(record);
    return absl::OkStatus();
  }

  absl::Status Flush(bool at_rest) {
    batch_.set_at_rest(at_rest);
    const int records = batch_.records_size() + at_rest;  // The header is a record too.
    for (bool more = batch_.has_header(); more && !refused_; more = !batch_.records().empty()) {
      ASSIGN_OR_RETURN(const v1::UploadReply reply, UploadThroughOutages());
      refused_ = reply.refusal() != v1::UploadReply::REFUSAL_UNSPECIFIED;
      if (refused_)
        faults_.push_back(absl::StrCat("The server refused ", name_, ": ", reply.refusal_text(), "."));
      conflicts_.insert(conflicts_.end(), reply.conflicting_seqs().begin(), reply.conflicting_seqs().end());
    }
    if (batch_.has_header() && !refused_) acked_ += records;
    batch_.clear_records();
    batch_bytes_ = 0;
    return absl::OkStatus();
  }

  absl::StatusOr<v1::UploadReply> UploadThroughOutages() {
    for (std::string said;; std::this_thread::sleep_for(std::chrono::milliseconds(500))) {
      absl::StatusOr<v1::UploadReply> reply = batcher_.UploadSome(batch_);
      if (reply.ok() || !uplink::IsOutage(reply.status())) return reply;
      if (said != reply.status().message()) std::cerr << reply.status().message() << " Waiting for it.\n";
      said = std::string(reply.status().message());
    }
  }

  void Report(const files::CaptureReader& reader) {
    const auto& damage = reader.first_damage();
    if (!batch_.has_header()) {
      const std::string cause =
          damage ? absl::StrCat("line ", damage->line, ": ", damage->cause) : "it is empty";
      faults_.push_back(absl::StrCat(name_, " does not start with a capture's header (", Printable(cause),
                                     "); write the file again with `blurlan-agent export`."));
      return;
    }
    if (damage) {
      const size_t more = reader.damaged_lines() - 1;
      faults_.push_back(absl::StrCat(name_, " is damaged at line ", damage->line, " (",
                                     Printable(damage->cause), ")",
                                     more > 0 ? absl::StrCat(" and at ", more, " more") : "",
                                     "; the rest was delivered, so replay a fresh export to fill the gap."));
    }
    if (!conflicts_.empty()) {
      faults_.push_back(absl::StrCat(
          name_, " differs from what the server already has of its stream, first at seq ", conflicts_.front(),
          "; the first version counts and both are kept, so give "
          "a different capture a streamId of its own."));
    }
    if (const auto& line = reader.torn_line()) {
      std::cerr << name_ << " stops in the middle of line " << *line
                << "; all before it was delivered, so replay a fresh export if there should be more.\n";
    } else if (!damage && conflicts_.empty() && !refused_) {
      std::cout << name_ << ": the server has all " << acked_ << " records.\n";
    }
  }

  uplink::Batcher& batcher_;
  const fs::path path_;
  const std::string name_;
  std::vector<std::string>& faults_;
  v1::UploadRequest batch_;
  size_t batch_bytes_ = 0;
  bool refused_ = false;
  uint64_t acked_ = 0;
  std::vector<uint64_t> conflicts_;
};

std::vector<fs::path> FilesAt(const fs::path& path, std::vector<std::string>& faults) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return {path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, ignored)) {
    if (entry.path().extension() == ".jsonl" && entry.is_regular_file(ignored)) files.push_back(entry.path());
  }
  if (files.empty())
    faults.push_back(PathText(path) + " holds no .jsonl files; name the captures or their folder.");
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace

absl::Status Replay(const Options& options, const std::vector<fs::path>& paths) {
  ASSIGN_OR_RETURN(const ConnectionFile connection, ReadConnectionFile(options.config));
  ASSIGN_OR_RETURN(const host::StateFolder state, host::StateFolder::At(options.state));
  ASSIGN_OR_RETURN(const std::string secret, state.Secret());
  uplink::FindingLink link(connection, secret, options.origin.machine, state.path());
  uplink::Batcher batcher(link);
  std::vector<std::string> faults;
  for (const fs::path& path : paths) {
    for (const fs::path& file : FilesAt(path, faults))
      RETURN_IF_ERROR(FileReplay(batcher, file, faults).Run());
  }
  return faults.empty() ? absl::OkStatus() : absl::DataLossError(absl::StrJoin(faults, "\n"));
}

}  // namespace blurlan::agent
