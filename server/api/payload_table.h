#pragma once

#include "blurlan/v1/query.pb.h"
#include "server/payload_rows.h"
#include "server/store/payloads.h"

namespace blurlan::api {

class PayloadTabulator {
 public:
  void Add(const v1::Match& match, const store::Testimonies& testimonies);
  v1::PayloadTable Finish() &&;

 private:
  void Add(const v1::Hit& hit, const std::vector<store::UnexplainedFields>& reports);

  PayloadRows rows_;
  v1::PayloadTable table_;
};

}  // namespace blurlan::api
