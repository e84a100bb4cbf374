#pragma once

#include <string>

namespace google::protobuf {
class Message;
}

namespace blurlan::json {

// Appends protobuf JSON, as MessageToJsonString does but for a float's digits, which are the fewest that read
// back. That one serializes the message and parses it again against a copy of its descriptors, and is many
// times slower. False if the message has no JSON form, as with a time outside the years 1 to 9999.
[[nodiscard]] bool Print(const google::protobuf::Message& message, std::string& out);

}  // namespace blurlan::json
