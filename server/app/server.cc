#include "server/app/server.h"

#include <grpcpp/impl/service_type.h>
#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>

#include "proto/status_macros.h"
#include "server/api/grpc_server.h"
#include "server/api/live_route.h"
#include "server/api/routes.h"
#include "server/app/data_folder.h"
#include "server/app/signpost.h"
#include "server/app/storage.h"
#include "server/embedded_file.h"
#include "server/ingest/ingest_service.h"
#include "server/organiser/discovery_responder.h"
#include "server/organiser/organiser_routes.h"
#include "server/organiser/organiser_service.h"

namespace blurlan::app {
namespace {

api::FileSource DashboardSource(const std::filesystem::path& web_folder) {
  return [web_folder](const std::string& name) -> std::optional<std::string> {
    if (!web_folder.empty()) {
      std::ostringstream content;
      if (content << std::ifstream(web_folder / name, std::ios::binary).rdbuf()) return content.str();
      return std::nullopt;
    }
    for (const EmbeddedFile& file : DashboardFiles()) {
      if (file.name == name) return std::string(file.content);
    }
    return std::nullopt;
  };
}

// Each agent and viewer holds a socket, and the usual soft limit is 1024.
void RaiseDescriptorLimit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

sigset_t BlockStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup it must stay ignored.
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (number != SIGHUP || action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

}  // namespace

absl::Status Serve(const Options& options) {
  const sigset_t stop_signals = BlockStopSignals();
  RaiseDescriptorLimit();
  ASSIGN_OR_RETURN(api::Address http_address, api::Address::Parse(options.http, "--http"));
  ASSIGN_OR_RETURN(api::Address grpc_address, api::Address::Parse(options.grpc, "--grpc"));
  ASSIGN_OR_RETURN(const DataFolder folder, DataFolder::Hold(options.data));
  ASSIGN_OR_RETURN(std::unique_ptr<api::HttpServer> listener, api::HttpServer::Listen(http_address));
  RETURN_IF_ERROR(grpc_address.CheckFree());

  ASSIGN_OR_RETURN(Storage storage, OpenStorage(options, folder));
  store::Database& database = *storage.database;
  ASSIGN_OR_RETURN(const api::Identity identity, api::LoadIdentity(database));
  ingest::Deriver deriver(database.url(), std::move(storage.derivation));
  api::Queries queries(database, deriver.shelf());
  ASSIGN_OR_RETURN(const std::unique_ptr<ingest::Roster> roster, ingest::Roster::Load(database));
  if (options.join_code) RETURN_IF_ERROR(roster->SetJoinCode(*options.join_code));
  http_address.port = listener->port();
  Signpost signpost(folder, identity, *roster, http_address);

  std::vector<std::unique_ptr<grpc::Service>> services;
  services.push_back(ingest::MakeIngestService(database, deriver, *roster));
  services.push_back(
      organiser::MakeOrganiserService(*roster, identity.referee_token, [&] { return signpost.Update(); }));
  ASSIGN_OR_RETURN(const auto grpc,
                   api::GrpcServer::Start(grpc_address, identity, deriver, queries, std::move(services)));
  grpc_address.port = grpc->port();
  const organiser::DiscoveryResponder discovery(grpc_address);
  organiser::OrganiserRoutes organiser_routes(database, *roster,
                                              organiser::PlayerKit::Load(options.windows_folder),
                                              {http_address, grpc_address, identity.certificate_pem});

  const std::unique_ptr<api::HttpServer> http = std::move(listener);  // So that it stops before what it uses.
  RETURN_IF_ERROR(signpost.PutUp(grpc_address));
  http->Serve([&, files = DashboardSource(options.web_folder)](const api::HttpRequest& request) {
    std::optional<api::HttpResponse> response = organiser_routes.Route(request);
    if (!response) response = api::RouteLive(deriver.feed(), request);
    return response ? *std::move(response) : api::Route(queries, files, request);
  });
  signpost.Print(options.qr_code, organiser_routes.has_kit());

  // A laptop's address changes when its cable is plugged in.
  for (const timespec pause{.tv_sec = 2}; sigtimedwait(&stop_signals, nullptr, &pause) < 0;) {
    if (deriver.superseded()) return absl::AbortedError("Another server has taken this database over.");
    if (!signpost.Moved()) continue;
    if (const absl::Status updated = signpost.Update(); !updated.ok()) std::cerr << updated.message() << '\n';
    signpost.Print(options.qr_code, organiser_routes.has_kit());
  }
  return absl::OkStatus();
}

}  // namespace blurlan::app
