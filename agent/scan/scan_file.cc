#include "agent/scan/scan_file.h"

#include <cstring>
#include <utility>

#include "agent/ring/layout.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

constexpr std::string_view kSignature = "blurlan-scan values 1\n";
constexpr uint32_t kMaxFrameBytes = 16 * kBlockBytes;
constexpr uint64_t kNone = UINT64_MAX;
constexpr char kStartAgain[] = "start a scan with `blurlan-scan search`";

// Candidates are stored as stretches of neighbours, as most memory does not change.
struct Stretch {
  uint16_t first;
  uint16_t last;
};

template <typename T>
void Put(std::string& out, const T& value) {
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void PutText(std::string& out, const std::string& text) {
  Put<uint32_t>(out, text.size());
  out += text;
}

uint32_t Padded(uint32_t bytes) { return (bytes + 3) / 4 * 4; }

uint32_t Checksum(uint64_t frame, uint32_t length, const std::string& padded) {
  return ring::Checksum(frame << 32 | length, padded.data(), padded.size());
}

}  // namespace

ScanWriter::ScanWriter(const std::string& name, const ScanSettings& settings)
    : file_(name, kSignature), step_(settings.step) {
  std::string body;
  Put(body, settings.pid);
  Put(body, settings.guest_base.value_or(kNone));
  Put(body, settings.index.value_or(kNone));
  Put(body, settings.type);
  Put(body, settings.step);
  for (const std::string& text : {settings.run, settings.profile, settings.key}) PutText(body, text);
  for (const std::string& object : settings.objects) PutText(body, object);
  WriteFrame(std::move(body));
}

void ScanWriter::Add(const Block& block) {
  if (block.offsets.empty()) return;
  candidates_ += block.offsets.size();
  std::vector<Stretch> stretches;
  for (const uint16_t offset : block.offsets) {
    if (stretches.empty() || stretches.back().last + step_ != offset) stretches.push_back({offset});
    stretches.back().last = offset;
  }
  std::string body;
  Put(body, block.object);
  Put(body, block.start);
  Put<uint32_t>(body, stretches.size());
  for (const Stretch stretch : stretches) Put(body, stretch);
  body.append(reinterpret_cast<const char*>(block.values.data()), block.values.size());
  WriteFrame(std::move(body));
}

void ScanWriter::Commit() {
  WriteFrame("");
  file_.Commit();
}

void ScanWriter::WriteFrame(std::string body) {
  const uint32_t length = body.size();
  body.resize(Padded(length));
  Put(body, Checksum(frames_++, length, body));
  file_.Write({reinterpret_cast<const char*>(&length), sizeof length});
  file_.Write(body);
}

ScanReader::ScanReader(std::string name) : name_(std::move(name)), file_(OpenToRead(name_, kStartAgain)) {
  std::string signature(kSignature.size(), '\0');
  file_.read(signature.data(), std::ssize(signature));
  if (signature != kSignature)
    Refuse(name_ + " is not a value scan of this version", std::string("check --file, or ") + kStartAgain);
  ReadFrame();
  settings_.pid = Take<uint32_t>();
  for (std::optional<uint64_t>* field : {&settings_.guest_base, &settings_.index}) {
    if (const auto number = Take<uint64_t>(); number != kNone) *field = number;
  }
  settings_.type = Take<Type>();
  settings_.step = Take<uint32_t>();
  Check(settings_.type <= Type::kF64 && (settings_.step == 1 || settings_.step == BytesOf(settings_.type)));
  for (std::string* text : {&settings_.run, &settings_.profile, &settings_.key}) *text = TakeText();
  while (!rest_.empty()) settings_.objects.push_back(TakeText());
}

bool ScanReader::Next(Block& block) {
  ReadFrame();
  if (rest_.empty()) {
    Check(file_.peek() == EOF);
    file_.close();  // Windows does not replace an open file.
    return false;
  }
  block.object = Take<uint32_t>();
  block.start = Take<uint64_t>();
  Check(block.object == 0 || block.object < settings_.objects.size());
  block.offsets.clear();
  for (auto stretches = Take<uint32_t>(); stretches > 0; --stretches) {
    const auto stretch = Take<Stretch>();
    Check(block.offsets.empty() || stretch.first > block.offsets.back());
    for (uint32_t offset = stretch.first; offset <= stretch.last; offset += settings_.step)
      block.offsets.push_back(offset);
  }
  Check(rest_.size() == block.offsets.size() * BytesOf(settings_.type));
  block.values.resize(rest_.size());
  rest_.copy(reinterpret_cast<char*>(block.values.data()), rest_.size());
  return true;
}

void ScanReader::ReadFrame() {
  uint32_t length = 0;
  uint32_t checksum = 0;
  file_.read(reinterpret_cast<char*>(&length), sizeof length);
  Check(length <= kMaxFrameBytes);
  frame_.resize(Padded(length));
  file_.read(frame_.data(), std::ssize(frame_)).read(reinterpret_cast<char*>(&checksum), sizeof checksum);
  Check(file_ && checksum == Checksum(frames_++, length, frame_));
  rest_ = std::string_view(frame_).substr(0, length);
}

std::string_view ScanReader::Take(size_t bytes) {
  Check(bytes <= rest_.size());
  return std::exchange(rest_, rest_.substr(bytes)).substr(0, bytes);
}

template <typename T>
T ScanReader::Take() {
  T value;
  std::memcpy(&value, Take(sizeof value).data(), sizeof value);
  return value;
}

std::string ScanReader::TakeText() { return std::string(Take(Take<uint32_t>())); }

void ScanReader::Check(bool sound) const {
  if (!sound) Refuse(name_ + " is damaged or cut short", kStartAgain);
}

}  // namespace blurlan::scan
