// Declares subcommands and their options. It keeps CLI11, which is slow to compile, out of its users.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/cli/arguments.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace blurlan::cli {

using Run = absl::Status (*)(const ConnectionFile&, const Arguments&);
using Preview = absl::Status (*)(const Arguments&);

// What parsing the command line leaves.
struct Invocation {
  Arguments arguments;
  std::function<absl::Status(const ConnectionFile&)> action;
  Preview preview = nullptr;  // Set by --dry-run, and run in place of the action.
};

class Command {
 public:
  Command(CLI::App& app, Invocation& invocation)
      : app(app), arguments(invocation.arguments), call_(invocation) {}

  Command Add(const std::string& name, const std::string& help, Run run);
  // A subcommand that only has further ones.
  Command Group(const std::string& name, const std::string& help);
  // Where --help lists it.
  Command& Under(const std::string& heading);

  // A name that starts with "-" is an option, and any other a word on the command line.
  CLI::Option* Text(const std::string& name, std::string& value, const std::string& help);
  Command& Required(const std::string& name, std::string& value, const std::string& help);
  Command& Optional(const std::string& name, std::string& value, const std::string& help);
  Command& Path(const std::string& name, std::string& value, const std::string& help);
  // The rest of the words, or an option that may be repeated.
  Command& List(const std::string& name, std::vector<std::string>& values, const std::string& help);
  Command& Number(const std::string& name, std::optional<uint32_t>& value, uint32_t least,
                  const std::string& help);
  Command& Flag(const std::string& name, bool& value, const std::string& help);
  Command& Choice(const std::string& name, std::string& value, const std::string& help,
                  const std::vector<std::string>& words);
  Command& DryRun(const std::string& help, Preview preview);

  // Rules on options that have been added.
  Command& Require(const std::string& name);
  Command& Needs(const std::string& name, const std::string& other);
  Command& Excludes(const std::string& name, const std::vector<std::string>& others);
  // Exactly one of them must be given. A command has one such rule at most.
  Command& OneOf(const std::vector<std::string>& names);

  // The options that many commands share.
  Command& Subject(const std::string& name, const std::string& help);
  Command& Formats();
  Command& Sections(const std::string& names);
  Command& Filters();
  Command& Player();
  Command& Points();
  Command& Limit(const std::string& help = "Only the first so many");

  CLI::App& app;
  Arguments& arguments;

 private:
  Invocation& call_;
};

}  // namespace blurlan::cli
