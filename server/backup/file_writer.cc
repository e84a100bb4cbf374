#include "server/backup/file_writer.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/backup/file_reader.h"

namespace blurlan::backup {

namespace fs = std::filesystem;

absl::StatusOr<std::unique_ptr<FileWriter>> FileWriter::Create(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  std::unique_ptr<FileWriter> writer(new FileWriter(error ? path : resolved));
  if (fs::is_directory(path, error)) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), " is a folder; name a file, such as ",
                                                   (path / "party.backup").string(), "."));
  }
  if (fs::exists(path, error) && !(fs::is_regular_file(path, error) &&
                                   (fs::is_empty(path, error) || FileReader::BeginsAsBackup(path)))) {
    return absl::AlreadyExistsError(
        absl::StrCat(path.string(), " exists and is no backup; choose another name, or delete it first."));
  }
  std::string draft = absl::StrCat(writer->path_.string(), kDraftMark, "XXXXXX");
  const int file = mkostemp(draft.data(), O_CLOEXEC);
  if (file < 0) return writer->Failure(errno);
  writer->file_ = store::Descriptor(file);
  writer->draft_ = draft;
  // Most of it is compressed already and only spelled in hexadecimal, where a search for repeats does harm.
  ZSTD_CCtx_setParameter(writer->zstd_.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(writer->zstd_.get(), ZSTD_c_checksumFlag, 1);
  return writer;
}

FileWriter::~FileWriter() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

absl::Status FileWriter::Commit() {
  RETURN_IF_ERROR(Compress("", ZSTD_e_end));
  if (fsync(file_.get()) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) return Failure(errno);
  draft_.clear();
  return SyncFolder(path_.parent_path()) ? absl::OkStatus() : Failure(errno);
}

absl::Status FileWriter::Compress(std::string_view text, ZSTD_EndDirective directive) {
  ZSTD_inBuffer in{text.data(), text.size(), 0};
  for (bool more = true; more;) {
    ZSTD_outBuffer out{buffer_.data(), buffer_.size(), 0};
    const size_t left = ZSTD_compressStream2(zstd_.get(), &out, &in, directive);
    if (ZSTD_isError(left) != 0) return Failure(ENOMEM);
    for (size_t done = 0; done < out.pos;) {
      const ssize_t count = write(file_.get(), buffer_.data() + done, out.pos - done);
      if (count < 0) return Failure(errno);
      done += count;
    }
    size_bytes_ += out.pos;
    more = in.pos < in.size || (directive == ZSTD_e_end && left > 0);
  }
  return absl::OkStatus();
}

absl::Status FileWriter::Failure(int error) const {
  const char* remedy = error == ENOSPC || error == EDQUOT || error == EFBIG
                           ? "make room on that disk, or choose another"
                           : "check that its disk is there and that its folder exists and may be written";
  return absl::FailedPreconditionError(
      absl::StrCat("Cannot write ", path_.string(), " (", std::strerror(error), "); ", remedy, "."));
}

bool SyncFolder(const fs::path& folder) {
  const store::Descriptor opened(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A folder may be closed to reading, and some network file systems cannot sync one.
  return opened.get() < 0 ? errno == EACCES : fsync(opened.get()) == 0 || errno == EINVAL;
}

}  // namespace blurlan::backup
