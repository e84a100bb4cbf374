#include "tests/support/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace blurlan::testing {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
  std::string name = fs::temp_directory_path() / "blurlan-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
  fs::permissions(path_, fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

Process::Process(const Command& command) {
  std::vector<std::string> words = {"env"};
  words.insert(words.end(), command.environment.begin(), command.environment.end());
  words.insert(words.end(), command.arguments.begin(), command.arguments.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const fs::path log = folder_ / "output";

  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot fork");
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  if (command.folder.empty() || chdir(command.folder.c_str()) == 0) execvp(argv[0], argv.data());
  _exit(127);
}

Process::~Process() { Stop(); }

bool Process::Running() {
  int status = 0;
  if (!exit_code_ && waitpid(pid_, &status, WNOHANG) == pid_) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !exit_code_;
}

int Process::Wait(int timeout_s) {
  const auto ended = [this] { return !Running(); };
  if (!Eventually(ended, timeout_s)) {
    kill(pid_, SIGKILL);
    Eventually(ended);
  }
  return exit_code_.value_or(-1);
}

int Process::Stop(int signal) {
  if (Running()) kill(pid_, signal);
  return Wait(30);
}

std::string Process::Output() const { return ReadFile(folder_ / "output"); }

Outcome RunToEnd(const Command& command) {
  Process process(command);
  const int exit_code = process.Wait();
  return {exit_code, process.Output()};
}

bool Eventually(const std::function<bool()>& condition, int timeout_s) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(timeout_s);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  return true;
}

bool Says(const Process& process, const std::string& text, int times) {
  const auto said = [&] {
    const std::string output = process.Output();
    int count = 0;
    for (size_t at = 0; (at = output.find(text, at)) != std::string::npos; ++at) ++count;
    return count >= times;
  };
  return Eventually(said, 120);
}

std::string ReadFile(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void WriteFile(const fs::path& path, const std::string& content) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
}

}  // namespace blurlan::testing
