// blurlan-scan finds the addresses that the profile lacks. docs/scanning.md describes it.
#include <CLI/CLI.hpp>
#include <iostream>
#include <map>
#include <new>

#include "agent/game/game.h"
#include "agent/ring/text.h"
#include "agent/scan/commands.h"
#include "agent/scan/words.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace blurlan::scan {
namespace {

// CLI11 would read 010 as octal.
template <typename Number>
void AddNumber(CLI::App* command, const std::string& flag, Number& number, uint64_t least, uint64_t most,
               const std::string& help) {
  const auto take = [=, &number](const std::string& text) {
    const std::optional<uint64_t> value = ParseNumber(text);
    if (!value || *value < least || *value > most) {
      Refuse(flag + " cannot be " + Printable(text), "give " + std::to_string(least) + " to " +
                                                         std::to_string(most) +
                                                         ", in decimal or with 0x in front");
    }
    number = value.value_or(least);
  };
  command->add_option_function<std::string>(flag, take, help)->type_name("N");
}

// Takes one word each time, so that the flag may come before the positional arguments.
void AddTexts(CLI::App* command, const std::string& flag, std::vector<std::string>& texts,
              const std::string& help) {
  command->add_option(flag, texts, help)->allow_extra_args(false)->delimiter(',');
}

class CommandLine {
 public:
  CommandLine() {
    cli_.set_version_flag("--version", BLURLAN_VERSION);
    cli_.require_subcommand(0, 1);
    Add("info", Info, "Show the process, and what the profile reads in it")
        ->add_flag("--all", options_.all, "List every module");
    AddValueScan();
    AddPointerScan();
    AddWatching();
    CLI::App* bytes = Add("bytes", FindBytes, "Find code, bytes or text");
    bytes->add_option("pattern", options_.pattern,
                      "Such as \"8B 01 ?? * C2 10 00\": ?? is any byte, and * a gap of up to 128");
    bytes->add_option("--text", options_.text, "Find this as UTF-16 instead");
    bytes->add_flag("--code", options_.code, "Only in the program's code, with the most called first");
    AddShow(bytes);
  }

  int Run(std::vector<std::string> words) {
    // A space in front keeps CLI11 from splitting [a] or [a, b] as a list.
    for (std::string& word : words) {
      if (word.starts_with('[') && word.ends_with(']')) word.insert(0, " ");
    }
    std::ranges::reverse(words);
    try {
      cli_.parse(words);
    } catch (const CLI::ParseError& error) {
      return cli_.exit(error) == 0 ? 0 : 2;
    }
    if (cli_.get_subcommands().empty()) {
      std::cerr << cli_.help();
      return 2;
    }
    commands_.at(cli_.get_subcommands()[0])(options_);
    return 0;
  }

 private:
  using Command = void (*)(const Options&);

  CLI::App* AddBare(const std::string& name, Command run, const std::string& help) {
    CLI::App* command = cli_.add_subcommand(name, help);
    commands_[command] = run;
    AddNumber(command, "--pid", options_.pid, 1, INT32_MAX, "The process");
    return command;
  }
  CLI::App* Add(const std::string& name, Command run, const std::string& help) {
    CLI::App* command = AddBare(name, run, help);
    command->add_option("--name", options_.name, "Without --pid, the program to find (Blur.exe)");
    AddNumber(command, "--guest-base", options_.guest_base, 0, INT64_MAX,
              "Where a native host keeps the game's address 0");
    command->add_option("--profile", options_.profile,
                        "The profile (blurlan.profile beside the game, or the built-in one)");
    AddNumber(command, "--index", options_.index, 0, game::kMaxRacers - 1,
              "Who i, racer and car stand for (the player)");
    return command;
  }
  void AddShow(CLI::App* command) {
    AddNumber(command, "--show", options_.show, 0, 1'000'000, "How many to print (30)");
  }

  void AddValueScan() {
    CLI::App* search = Add("search", Search, "Start a value scan");
    search->add_option("type", options_.type, "u8, i8, u16, i16, u32, i32, u64, i64, f32 or f64")->required();
    search->add_option("value", options_.value, "A number, a range like 599..699, or unknown")->required();
    AddTexts(search, "--in", options_.objects, "Only in these objects, such as racer,car");
    AddNumber(search, "--size", options_.size, 1, 1 << 24, "The bytes of each object (0x1000)");
    search->add_flag("--unaligned", options_.unaligned,
                     "Also at addresses that are no multiple of the type's size");
    CLI::App* narrow = AddBare("narrow", NarrowScan, "Keep the candidates that meet a condition");
    narrow->add_option("condition", options_.condition, "equal, changed, unchanged, increased or decreased")
        ->required();
    narrow->add_option("value", options_.value, "For equal");
    CLI::App* results = AddBare("results", Results, "Show the candidates as they are now");
    for (CLI::App* command : {search, narrow, results}) {
      if (command != narrow)
        command->add_option("--key", options_.key,
                            "Print lines for this key of the profile, such as racer.place");
      command->add_option("--file", options_.file, "Where the scan is kept (blurlan.scan)");
      AddShow(command);
    }
  }

  void AddPointerScan() {
    CLI::App* pointers = Add("pointers", Pointers, "Find chains of pointers from static data to an address");
    pointers->add_option("--address", options_.address, "An address, or an expression of the profile")
        ->required();
    pointers->add_option("--out", options_.out, "The file for the chains")->required();
    pointers->add_option("--keep", options_.keep,
                         "Keep only the chains of this earlier file that still hold");
    AddNumber(pointers, "--depth", options_.depth, 1, kMaxDepth, "The most pointers in a chain (5)");
    AddNumber(pointers, "--max-offset", options_.max_offset, 0, 1 << 20, "The largest offset (0x1000)");
    AddTexts(pointers, "--from", options_.roots, "Modules or ranges to start from, or all");
    AddNumber(pointers, "--limit", options_.limit, 1, 20'000'000, "The most chains to write (1000000)");
    AddNumber(pointers, "--memory", options_.memory_mb, 1, 1'000'000, "The most memory to use, in MB (1024)");
    AddNumber(pointers, "--threads", options_.threads, 1, 256, "(one for each core, up to 16)");
    AddShow(pointers);
    CLI::App* resolve = Add("resolve", ResolveChains, "Show where chains lead now");
    resolve->add_option("chain", options_.expressions, "A chain, or an expression of the profile");
    resolve->add_option("--chains", options_.chains, "A file of chains instead");
    AddShow(resolve);
  }

  void AddWatching() {
    CLI::App* inspect =
        Add("inspect", Inspect, "Show a structure or collection, with what the profile knows of it");
    inspect
        ->add_option("what", options_.what,
                     "Such as racer, car, race, lobby, or any expression for an address")
        ->required();
    AddNumber(inspect, "--size", options_.size, 1, 1 << 16,
              "How many bytes (a table's stride, or up to the last known field)");
    inspect->add_option("--as", options_.type, "Also show the bytes as this type");
    inspect->add_flag("--watch", options_.watch, "Go on to print the rows that change");
    CLI::App* trace = Add("trace", Trace, "Print values whenever they change");
    trace->add_option("field", options_.expressions, "Such as racer.health or \"u8[racer + 0x10]\"")
        ->required();
    trace->add_flag("--all", options_.all, "For every racer");
    for (CLI::App* command : {inspect, trace}) {
      AddNumber(command, "--every", options_.every_ms, 1, 60'000, "Milliseconds between looks (200)");
      AddNumber(command, "--seconds", options_.seconds, 0, 1'000'000,
                "Stop after this long (at Ctrl-C, or with the process)");
    }
  }

  CLI::App cli_{"Finds the addresses that blurlan's profile lacks. It only reads.", "blurlan-scan"};
  Options options_;
  std::map<const CLI::App*, Command> commands_;
};

int Main(std::vector<std::string> words) {
  try {
    return CommandLine().Run(std::move(words));
  } catch (const std::bad_alloc&) {
    std::cerr << "Out of memory; lower --memory or --limit.\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}

}  // namespace
}  // namespace blurlan::scan

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
  std::vector<std::string> words;
  for (int n = 1; n < argc; ++n) words.push_back(blurlan::ring::ToUtf8(argv[n]));
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  const int exit_code = blurlan::scan::Main(std::move(words));
  std::cout << std::flush;
  SetConsoleOutputCP(code_page);
  return exit_code;
}
#else
int main(int argc, char** argv) { return blurlan::scan::Main({argv + 1, argv + argc}); }
#endif
