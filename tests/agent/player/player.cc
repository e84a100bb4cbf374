#include "tests/agent/player/player.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <cctype>
#include <cstdlib>
#include <stdexcept>

namespace blurlan::testing {
namespace {

namespace fs = std::filesystem;

std::string WithoutSpaces(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c) != 0; });
  return text;
}

}  // namespace

Terminal::Terminal(Command command) : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
  const winsize size = {.ws_row = 50, .ws_col = 400};
  if (master_ < 0 || unlockpt(master_) != 0 || ioctl(master_, TIOCSWINSZ, &size) != 0) {
    throw std::runtime_error("cannot open a pseudo-terminal");
  }
  // Wine makes the terminal raw only when it first reads, and would take an earlier Enter for a line feed.
  if (termios mode = {}; command.arguments[0] == "wine" && tcgetattr(master_, &mode) == 0) {
    cfmakeraw(&mode);
    tcsetattr(master_, TCSANOW, &mode);
  }
  command.arguments.insert(command.arguments.begin(),
                           {"sh", "-c", R"(exec "$@" <>"$0" >&0 2>&0)", ptsname(master_)});
  process_.emplace(command);
}

Terminal::~Terminal() {
  process_.reset();
  close(master_);
}

const std::string& Terminal::Screen() {
  for (char c = 0; read(master_, &c, 1) == 1;) {
    if (!in_escape_ && c != '\033') screen_ += c;
    in_escape_ = c == '\033' || (in_escape_ && std::isalpha(static_cast<unsigned char>(c)) == 0);
  }
  return screen_;
}

bool Terminal::Shows(const std::string& text) {
  const std::string wanted = WithoutSpaces(text);
  return Eventually([&] {
    const size_t found = WithoutSpaces(Screen()).find(wanted, seen_);
    if (found != std::string::npos) seen_ = found + wanted.size();
    return found != std::string::npos;
  });
}

bool Terminal::Answer(const std::string& question, const std::string& line) {
  const std::string keys = line + '\r';
  return Shows(question) && write(master_, keys.data(), keys.size()) == std::ssize(keys);
}

std::map<std::string, std::string> Snapshot(const fs::path& folder) {
  std::map<std::string, std::string> entries;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string content = entry.is_directory() ? "" : ReadFile(entry.path());
    // A program's bytes would flood a failure's message.
    entries[entry.path().lexically_relative(folder)] =
        content.size() < 200 ? content : std::to_string(std::hash<std::string>()(content));
  }
  return entries;
}

}  // namespace blurlan::testing
