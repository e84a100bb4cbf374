// What a referee reads before ruling.
#pragma once

#include "server/cli/arguments.h"

namespace blurlan::cli {

absl::Status ShowCard(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListRulings(const ConnectionFile& file, const Arguments& arguments);
absl::Status ListPlayersOrLookalikes(const ConnectionFile& file, const Arguments& arguments);

}  // namespace blurlan::cli
