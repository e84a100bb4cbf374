// The input is a capture file.
#include <sstream>
#include <vector>

#include "agent/files/capture_file.h"
#include "proto/limits.h"
#include "tests/fuzz/targets.h"

namespace blurlan::fuzz {
namespace {

constexpr char kNextCapture[] =
    R"({"seq":1,"header":{"format":1,"streamId":"next","startedAt":"2026-05-02T19:00:00Z"}})"
    "\n"
    R"({"seq":2,"atMs":5,"raceEnd":{}})"
    "\n";

struct Reading {
  std::string exported;
  size_t records = 0;
};

Reading Read(const std::string& bytes) {
  std::istringstream input(bytes);
  files::CaptureReader reader(input);
  Reading reading;
  for (v1::Record record; reader.Next(record); ++reading.records) {
    Require(reading.records > 0 || record.has_header(), "a header comes first");
    Require((record.has_header() ? CheckHeader(record.header()) : CheckRecord(record)).ok() &&
                v1::Record().ParseFromString(record.SerializeAsString()),
            "the server accepts every record");
    reading.exported += files::FormatRecord(record);
  }
  const auto& damage = reader.first_damage();
  Require(damage.has_value() == (reader.damaged_lines() > 0), "damage is counted");
  Require(
      !damage || (damage->line > 0 && !damage->cause.empty() && ValidUtf8(damage->cause) == damage->cause),
      "damage has a line and a cause");
  return reading;
}

bool MayBeUtf16(std::string_view bytes) {
  return bytes.substr(0, 2).find_first_of(std::string_view("\0\xFF", 2)) != std::string_view::npos;
}

}  // namespace

size_t Capture(std::string_view bytes) {
  const Reading reading = Read(std::string(bytes));
  Require(Read(reading.exported).exported == reading.exported, "an export reads back the same");
  if (!MayBeUtf16(bytes)) {
    Require(Read(std::string(bytes) + kNextCapture).exported == reading.exported + kNextCapture,
            "a capture that is joined on comes through whole, and costs the first one nothing");
  }
  return reading.records;
}

}  // namespace blurlan::fuzz
