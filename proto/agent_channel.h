#pragma once

#include "proto/channel.h"

namespace blurlan {

// As OpenChannel, but it gives up a stalled connection sooner. That costs an agent nothing, and a new one is
// quicker than TCP, whose pauses double for as long as a cable is out.
std::shared_ptr<grpc::Channel> OpenAgentChannel(const ConnectionFile& file);

}  // namespace blurlan
