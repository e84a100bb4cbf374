#include "agent/files/capture_file.h"

#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "proto/limits.h"

namespace blurlan::files {
namespace {

namespace util = google::protobuf::util;

constexpr size_t kMaxLineBytes = 256 << 10;
constexpr char kBom[] = "\xEF\xBB\xBF";
constexpr char kNotJson[] = "it is not valid JSON";

// Whether the escape at this place is a surrogate whose second digit is one of these.
bool IsSurrogate(const std::string& text, size_t at, std::string_view digits) {
  return at + 6 <= text.size() && text.compare(at, 2, "\\u") == 0 &&
         absl::ascii_tolower(text[at + 2]) == 'd' &&
         digits.find(absl::ascii_tolower(text[at + 3])) != std::string_view::npos;
}

// The game's names are UTF-16 and may hold half a pair, for which the parser would refuse the whole line.
void MendSurrogates(std::string& text) {
  for (size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (IsSurrogate(text, at, "89ab") && IsSurrogate(text, at + 6, "cdef")) {
      at += 6;
    } else if (IsSurrogate(text, at, "89abcdef")) {
      text.replace(at, 6, "\\ufffd");
    }
  }
}

std::string Parse(std::string text, v1::Record& record) {
  MendSurrogates(text);
  // A later version may add fields. A kind of record that this one lacks is still noticed below.
  util::JsonParseOptions options;
  options.ignore_unknown_fields = true;
  record.Clear();
  const util::Status status = util::JsonStringToMessage(text, &record, options);
  if (status.ok()) {
    return record.body_case() == v1::Record::BODY_NOT_SET ? "it is no kind of record that this version knows"
                                                          : "";
  }
  if (google::protobuf::Struct any; !util::JsonStringToMessage(text, &any).ok()) return kNotJson;
  std::string detail = status.message().ToString();
  detail = ValidUtf8(detail.substr(0, std::min<size_t>(detail.find('\n'), 100)));
  return absl::StrCat("a value does not fit its field: ", absl::StripSuffix(detail, "."));
}

// Editors and `cat` leave marks and padding around a line, and a crash leaves zeros.
std::string Trimmed(const std::string& line) {
  absl::string_view text = line;
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    text = absl::StripAsciiWhitespace(absl::StripSuffix(absl::StripPrefix(text, kBom), kBom));
    while (!text.empty() && (text.back() == '\0' || text.back() == '\x1a')) text.remove_suffix(1);
  }
  return std::string(text);
}

// Where the object opens that has the line's last key named header.
size_t HeaderStart(const std::string& line) {
  constexpr std::string_view kKey = "\"header\"";
  for (size_t at = line.size(); at > 0 && (at = line.rfind(kKey, at - 1)) != std::string::npos;) {
    const size_t next = line.find_first_not_of(" \t", at + kKey.size());
    if (next == std::string::npos || line[next] == ':') return line.rfind('{', at);
  }
  return std::string::npos;
}

}  // namespace

std::string FormatRecord(const v1::Record& record) {
  // Protobuf would put these two in quotes, as it does all 64-bit numbers. It reads them either way.
  v1::Record body = record;
  body.clear_seq();
  body.clear_at_ms();
  std::string json;
  util::MessageToJsonString(body, &json);  // It fails only on types that a Record does not have.
  const std::string at = record.has_header() ? "" : absl::StrCat(",\"atMs\":", record.at_ms());
  return absl::StrCat("{\"seq\":", record.seq(), at, json.size() > 2 ? "," + json.substr(1) : "}", "\n");
}

CaptureReader::CaptureReader(std::istream& input) : lines_(input, kMaxLineBytes) {}

bool CaptureReader::Next(v1::Record& record) {
  for (LineReader::Line line; NextLine(line);) {
    const std::string cause = Take(line, record);
    if (cause.empty()) return true;
    if (cause == kNotJson && !line.terminated && has_header_) {
      torn_line_ = line.number;
      continue;
    }
    if (!first_damage_) first_damage_ = {line.number, cause};
    ++damaged_lines_;
    // What follows a damaged header is another stream's, and must not be sent as more of the last one.
    if (absl::StrContains(line.text.substr(0, 32), "\"header\"") || HeaderStart(line.text) == 0)
      has_header_ = false;
  }
  return false;
}

bool CaptureReader::NextLine(LineReader::Line& line) {
  if (joined_header_) {
    line = *std::exchange(joined_header_, std::nullopt);
    return true;
  }
  do {
    if (!lines_.Next(line)) return false;
    // A crash may leave any number of zeros at the end.
    if (!line.terminated && line.text.ends_with('\0')) line.too_long = false;
    line.text = Trimmed(line.text);
  } while (line.text.empty() && !line.too_long);

  // Joining files puts a header right behind a last line that is torn or has no ending.
  const size_t start = HeaderStart(line.text);
  if (v1::Record record; start != 0 && start != std::string::npos &&
                         !Parse(Utf8OrWindows1252(line.text), record).empty() &&
                         Parse(Utf8OrWindows1252(line.text.substr(start)), record).empty()) {
    joined_header_ = {line.text.substr(start), line.number, line.too_long, line.terminated};
    line = {.text = Trimmed(line.text.substr(0, start)), .number = line.number};
    if (line.text.empty()) return NextLine(line);
  }
  return true;
}

std::string CaptureReader::Take(const LineReader::Line& line, v1::Record& record) {
  const uint64_t next_seq = ++last_seq_;
  if (line.too_long) return absl::StrCat("it is longer than ", kMaxLineBytes, " bytes");
  if (std::string cause = Parse(Utf8OrWindows1252(line.text), record); !cause.empty()) return cause;

  if (record.has_header()) {
    const absl::Status checked = CheckHeader(record.header());
    has_header_ = checked.ok();
    record.set_seq(last_seq_ = kHeaderSeq);
    return std::string(checked.message());
  }
  if (!has_header_) return "no header comes before it";
  if (record.seq() == 0) record.set_seq(next_seq);
  const absl::Status checked = CheckRecord(record);
  if (checked.ok()) last_seq_ = record.seq();
  return std::string(checked.message());
}

}  // namespace blurlan::files
