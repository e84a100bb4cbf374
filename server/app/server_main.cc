#include <spdlog/spdlog.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <iostream>

#include "proto/channel.h"
#include "server/app/server.h"
#include "server/app/storage.h"
#include "server/default_data_folder.h"

int main(int argc, char** argv) {
  namespace app = blurlan::app;
  app::Options options;
  std::string data = blurlan::DefaultDataFolder();
  std::string web_folder;
  std::string windows_folder;
  options.qr_code = isatty(STDOUT_FILENO) == 1;

  CLI::App cli("The blurlan match server.", "blurlan-server");
  cli.set_version_flag("--version", "blurlan-server " BLURLAN_VERSION);
  cli.add_option("--data", data, "Folder for the database, agent.conf and referee.conf")
      ->capture_default_str();
  cli.add_option("--http", options.http, "HOST:PORT of the dashboard and JSON API")->capture_default_str();
  cli.add_option("--grpc", options.grpc, "HOST:PORT for agents and gRPC clients")->capture_default_str();
  CLI::Option* https = cli.add_option("--https", options.https, "HOST:PORT of the dashboard over HTTPS");
  cli.add_flag("--https-only", options.https_only, "Refuse referees over plain HTTP")->needs(https);
  cli.add_option("--database-url", options.database_url, "Use this PostgreSQL instead of a private one")
      ->envname("BLURLAN_DATABASE_URL");
  cli.add_option("--web-dir", web_folder, "Serve the dashboard from this folder")
      ->check(CLI::ExistingDirectory);
  cli.add_option("--windows-dir", windows_folder, "The files for the players' zip, if not beside the program")
      ->check(CLI::ExistingDirectory);
  cli.add_option("--join-code", options.join_code, "Ask for this code before the zip; it is remembered");
  cli.add_flag("--qr,!--no-qr", options.qr_code, "Print the join page as a QR code, as on a terminal");
  const CLI::App* rebuild =
      cli.add_subcommand("rebuild", "Derive all results again from the captures, then exit")->fallthrough();
  CLI11_PARSE(cli, argc, argv);
  options.data = data;
  options.web_folder = web_folder;
  options.windows_folder = windows_folder;

  std::signal(SIGPIPE, SIG_IGN);
  setenv("PGCONNECT_TIMEOUT", "5", /*replace=*/0);  // libpq would otherwise wait for minutes.
  spdlog::set_pattern("%H:%M:%S %^%l%$ %v");
  spdlog::flush_on(spdlog::level::info);
  blurlan::SilenceGrpcLog();

  const absl::Status status = rebuild->parsed() ? app::Rebuild(options) : app::Serve(options);
  if (!status.ok()) std::cerr << status.message() << '\n';
  return status.ok() ? 0 : 1;
}
