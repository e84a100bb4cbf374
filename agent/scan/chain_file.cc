#include "agent/scan/chain_file.h"

#include "agent/game/lines.h"
#include "agent/scan/files.h"
#include "agent/scan/words.h"

namespace blurlan::scan {
namespace {

// Whatever the line endings. A file without any is cut into pieces, which then fail to parse.
bool NextLine(std::streambuf& file, std::string& line) {
  constexpr size_t kLongest = 4096;
  line.clear();
  for (int letter = 0; line.size() < kLongest && (letter = file.sbumpc()) != EOF;) {
    if (letter == '\r' && file.sgetc() == '\n') continue;
    if (letter == '\r' || letter == '\n') return true;
    line += static_cast<char>(letter);
  }
  return !line.empty();
}

// A module's name may have a # too.
std::string_view WithoutComment(std::string_view line) {
  bool quoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (line[at] == '#' && !quoted) return line.substr(0, at);
  }
  return line;
}

}  // namespace

std::string RunNote(const Target& target) {
  return "# Process " + std::to_string(target.pid) + ", run " + target.run;
}

ChainFileNotes ReadChains(const std::string& name, const Target& target,
                          const std::function<void(const Chain&)>& each) {
  const std::string remedy = "name a file that `blurlan-scan pointers --out` wrote";
  std::ifstream file = OpenToRead(name, remedy);
  const std::string run_note = RunNote(target);
  ChainFileNotes notes;
  bool any = false;
  std::string line;
  for (uint64_t number = 1; NextLine(*file.rdbuf(), line); ++number) {
    if (line.find('\0') != std::string::npos)
      Refuse(name + " is not UTF-8 text", "save it as that, or " + remedy);
    if (line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    notes.cut |= Trim(line) == kCutNote;
    notes.same_run |= Trim(line) == run_note;
    const std::string_view text = Trim(WithoutComment(line));
    if (text.empty()) continue;
    const std::optional<Chain> chain = ParseChain(text);
    if (!chain) {
      Refuse(name + ", line " + std::to_string(number) + ": " + game::Quoted(Printable(text)) +
                 " is not a chain",
             "remove the line, or " + remedy);
    }
    any = true;
    each(*chain);
  }
  if (!any) Refuse(name + " holds no chain", remedy);
  return notes;
}

}  // namespace blurlan::scan
