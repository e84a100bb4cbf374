// How a racer's race ended, in the words that the SQL views, the exports and the CLI share.
#pragma once

#include <string>

#include "blurlan/v1/match.pb.h"

namespace blurlan {

// Empty where no ending is known.
inline std::string EndingName(v1::Ending ending) {
  switch (ending) {
    case v1::ENDING_FINISHED:
      return "Finished";
    case v1::ENDING_TIMED_OUT:
      return "Out of time";
    case v1::ENDING_ELIMINATED:
      return "Eliminated";
    case v1::ENDING_LEFT:
      return "Left";
    default:
      return "";
  }
}

}  // namespace blurlan
