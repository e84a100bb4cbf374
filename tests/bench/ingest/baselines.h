// What PostgreSQL makes of the same records as plain rows, keyed by stream and seq.
#pragma once

#include <string>
#include <vector>

#include "blurlan/v1/ingest.pb.h"

namespace blurlan::bench {

// One agent's uploads, in order.
using Backlog = std::vector<v1::UploadRequest>;

// Records a second. One client for each backlog, until the time is up.
double InsertOneByOne(const std::string& database_url, const std::vector<Backlog>& backlogs, double for_ms);
double CopyAll(const std::string& database_url, const std::vector<Backlog>& backlogs);

}  // namespace blurlan::bench
