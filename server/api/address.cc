#include "server/api/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace blurlan::api {
namespace {

using AddressList = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

AddressList Resolve(const std::string& host, uint16_t port) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found) != 0) found = nullptr;
  return {found, freeaddrinfo};
}

std::string NumericHost(const sockaddr* address, socklen_t size) {
  char host[NI_MAXHOST] = {};
  getnameinfo(address, size, host, sizeof host, nullptr, 0, NI_NUMERICHOST);
  return host;
}

// A cable beats Wi-Fi, and both beat the bridges and tunnels of containers and VPNs.
int Preference(const std::string& interface) {
  const std::string folder = "/sys/class/net/" + interface;
  if (access((folder + "/device").c_str(), F_OK) != 0) return 1;
  return access((folder + "/wireless").c_str(), F_OK) == 0 ? 2 : 3;
}

std::string LanAddress() {
  std::string best = "127.0.0.1";
  int best_preference = 0;
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return best;
  for (const ifaddrs* entry = interfaces; entry != nullptr; entry = entry->ifa_next) {
    const bool usable = entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET &&
                        (entry->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!usable || Preference(entry->ifa_name) <= best_preference) continue;
    best_preference = Preference(entry->ifa_name);
    best = NumericHost(entry->ifa_addr, sizeof(sockaddr_in));
  }
  freeifaddrs(interfaces);
  return best;
}

}  // namespace

absl::StatusOr<Address> Address::Parse(const std::string& text, const std::string& flag) {
  const size_t colon = text.rfind(':');
  uint32_t port = 0;
  if (colon == std::string::npos || !absl::SimpleAtoi(text.substr(colon + 1), &port) || port > 65535) {
    return absl::InvalidArgumentError(
        absl::StrCat(flag, " ", text, " is not HOST:PORT; write it like 0.0.0.0:7480 or 127.0.0.1:7480."));
  }
  std::string host = colon == 0 ? "0.0.0.0" : text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const AddressList found = Resolve(host, 0);
  if (!found) {
    return absl::InvalidArgumentError(absl::StrCat(flag, " names the unknown host ", host,
                                                   "; use one of this machine's addresses, or 0.0.0.0."));
  }
  const addrinfo* chosen = found.get();
  for (const addrinfo* entry = chosen; entry != nullptr && chosen->ai_family != AF_INET;
       entry = entry->ai_next) {
    if (entry->ai_family == AF_INET) chosen = entry;
  }
  return Address{NumericHost(chosen->ai_addr, chosen->ai_addrlen), static_cast<uint16_t>(port), flag};
}

std::string Address::ToString() const {
  return ip.find(':') == std::string::npos ? absl::StrCat(ip, ":", port) : absl::StrCat("[", ip, "]:", port);
}

Address Address::ForClients(const std::string& server_ip) const {
  if (!IsEveryInterface()) return *this;
  const Address reached{server_ip, port, flag};
  // What the organiser fetches over loopback is meant for others.
  return {server_ip.empty() || reached.IsLoopback() ? LanAddress() : server_ip, port, flag};
}

absl::Status Address::ListenError(int error_number) const {
  if (error_number == EADDRINUSE) {
    return absl::FailedPreconditionError(
        absl::StrCat("Port ", port, " is already in use on ", ip,
                     "; stop the program that has it, or choose another with ", flag, " HOST:PORT."));
  }
  return absl::FailedPreconditionError(absl::StrCat("Cannot listen on ", ToString(), " (",
                                                    std::strerror(error_number),
                                                    "); choose another address with ", flag, " HOST:PORT."));
}

absl::Status Address::CheckFree() const {
  const AddressList found = Resolve(ip, port);
  if (!found) return ListenError(EADDRNOTAVAIL);
  const int probe = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int on = 1;
  const bool free = probe >= 0 && setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                    bind(probe, found->ai_addr, found->ai_addrlen) == 0;
  absl::Status status = free ? absl::OkStatus() : ListenError(errno);
  close(probe);
  return status;
}

std::string PlainIp(const std::string& ip) { return std::string(absl::StripPrefix(ip, "::ffff:")); }

}  // namespace blurlan::api
