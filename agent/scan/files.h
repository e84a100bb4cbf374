#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace blurlan::scan {

// `name` is UTF-8. Refuses with `remedy` if the file cannot be read.
std::ifstream OpenToRead(const std::string& name, const std::string& remedy);

// Takes the place of the file only when it is complete, so that a failure or Ctrl-C loses nothing.
class NewFile {
 public:
  // Writes `signature`. Refuses to replace anything but an empty file or one that starts with that too.
  NewFile(std::string name, std::string_view signature);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  void Write(std::string_view bytes);
  void Commit();

 private:
  void Check() const;

  const std::string name_;
  const std::filesystem::path path_;
  std::filesystem::path draft_;
  std::ofstream stream_;
};

}  // namespace blurlan::scan
