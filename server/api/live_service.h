#pragma once

#include <chrono>
#include <memory>

#include "server/live/feed.h"

namespace grpc {
class Service;
}

namespace blurlan::api {

// blurlan.v1.LiveService. A viewer that takes longer than `patience` over one event is dropped.
std::unique_ptr<grpc::Service> MakeLiveService(live::Feed& feed, std::chrono::milliseconds patience);

}  // namespace blurlan::api
