#include "server/cli/password.h"

#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "proto/text.h"

namespace blurlan::cli {
namespace {

constexpr size_t kMaxLineBytes = 4 << 10;

termios usual_terminal;

// Ctrl-C must not leave the shell without its echo.
void RestoreAndEnd(int signal) {
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);  // NOLINT(bugprone-signal-handler): POSIX calls it safe.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::string Ask(const char* prompt) {
  termios quiet = usual_terminal;
  quiet.c_lflag = (quiet.c_lflag & ~ECHO) | ECHONL;
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM}) std::signal(signal, RestoreAndEnd);
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &quiet);
  std::cerr << prompt;
  std::string line;
  std::getline(std::cin, line);
  tcsetattr(STDIN_FILENO, TCSANOW, &usual_terminal);
  return line;
}

}  // namespace

absl::StatusOr<std::string> ReadPassword(bool is_new) {
  LineReader::Line line;
  if (tcgetattr(STDIN_FILENO, &usual_terminal) == 0) {
    line.text = Ask(is_new ? "New password: " : "Password: ");
    if (is_new && !line.text.empty() && Ask("The same again: ") != line.text) {
      return absl::InvalidArgumentError("The two passwords differ; run the command again.");
    }
  } else {
    LineReader(std::cin, kMaxLineBytes).Next(line);
  }
  if (line.text.empty() || line.too_long) {
    return absl::InvalidArgumentError(
        "No password was given; type it at the prompt, or pass it as the first line of standard input.");
  }
  return Utf8OrWindows1252(line.text);
}

}  // namespace blurlan::cli
