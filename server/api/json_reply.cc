#include "server/api/json_reply.h"

#include <google/protobuf/struct.pb.h>

#include "proto/text.h"
#include "server/json/print.h"

namespace blurlan::api {

HttpResponse Json(int status, const google::protobuf::Message& message) {
  HttpResponse response{status, "application/json"};
  if (!json::Print(message, response.body)) response.status = 500;
  // Anybody may read, so an overlay on another origin may too.
  response.headers = {{"Cache-Control", "no-store"}, {kAllowOrigin, "*"}};
  return response;
}

HttpResponse Error(const absl::Status& status) {
  static const std::map<absl::StatusCode, int> kHttpCodes = {
      {absl::StatusCode::kInvalidArgument, 400},  {absl::StatusCode::kFailedPrecondition, 400},
      {absl::StatusCode::kOutOfRange, 400},       {absl::StatusCode::kUnauthenticated, 401},
      {absl::StatusCode::kPermissionDenied, 403}, {absl::StatusCode::kNotFound, 404},
      {absl::StatusCode::kUnimplemented, 405},    {absl::StatusCode::kAborted, 409},
      {absl::StatusCode::kAlreadyExists, 409},    {absl::StatusCode::kResourceExhausted, 429},
      {absl::StatusCode::kUnavailable, 503}};
  const auto code = kHttpCodes.find(status.code());
  return Error(code == kHttpCodes.end() ? 500 : code->second, status);
}

HttpResponse Error(int http_status, const absl::Status& status) {
  google::protobuf::Struct body;
  (*body.mutable_fields())["code"].set_number_value(status.raw_code());
  (*body.mutable_fields())["message"].set_string_value(ValidUtf8(std::string(status.message())));
  return Json(http_status, body);
}

}  // namespace blurlan::api
