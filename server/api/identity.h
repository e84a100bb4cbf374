#pragma once

#include <string>

#include "server/api/address.h"
#include "server/api/certificate.h"

namespace blurlan::api {

// What makes a server the same one to its agents and referees.
struct Identity {
  Certificate grpc;
  std::string referee_token;
};

// Each reads from the database, and makes up what is missing on the first start.
absl::StatusOr<Identity> LoadIdentity(store::Database& database);
// Apart from the one that agents pin, as browsers want addresses in it. It stays when the address changes,
// so that its fingerprint does: a browser warns of it either way.
absl::StatusOr<Certificate> LoadHttpsCertificate(store::Database& database, const Address& address);

}  // namespace blurlan::api
