#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/reconcile/archive.h"
#include "server/reconcile/cluster_index.h"
#include "server/reconcile/directions.h"
#include "server/reconcile/grouping.h"
#include "server/reconcile/player_id.h"
#include "server/reconcile/view_source.h"

namespace blurlan::reconcile {

// Raise it with any change that gives other results for the same captures, or alters progress.proto.
// A server that finds results of another version derives them again.
inline constexpr int kDerivationVersion = 7;

// Keeps the results equal to what all the captures together would give, redoing only the matches that new
// records touch. A rebuild is a new Reconciler advanced over every stream.
class Reconciler {
 public:
  explicit Reconciler(size_t cache_bytes = size_t{512} << 20) : views_(cache_bytes) {}

  // Take up where an earlier Reconciler left off, from what it put into its Results.
  void Restore(StreamOutline outline) { views_.Restore(std::move(outline)); }
  void Restore(Cluster cluster) { clusters_.Add(std::move(cluster)); }

  // Holds for whatever is worked out from now on. Reopen every view that a new or undone ruling names.
  void Direct(Directions directions) { directions_ = std::move(directions); }
  // Has the next Advance work out the match of that view again, if it knows the view.
  void Reopen(ViewKey view) { reopened_.insert(std::move(view)); }

  // After a failure the object is out of step with its Results, and must be replaced.
  absl::Status Advance(Archive& archive, const std::set<std::string>& stream_ids, Results& results);

  // The match of that view as it would be with the strangers excluded too. It changes no results. Like
  // Advance, it needs an archive that has all that was read before.
  absl::StatusOr<v1::Match> Rework(Archive& archive, const ViewKey& any_view,
                                   const std::set<ViewKey>& strangers);

  // The last seq of each stream that is in the middle of a race.
  std::map<std::string, uint64_t> RunningStreams() const;

  struct Reach {
    uint64_t last_seq = 0;
    int64_t until_ms = 0;  // In the stream's own time.
  };
  // How far a running view has been read. Empty if it is not in memory.
  std::optional<Reach> ReachOf(const ViewKey& key) const;

 private:
  absl::StatusOr<std::vector<Witness>> TakeLinkedViews(Archive& archive, std::set<ViewKey>& changed,
                                                       Results& results);
  absl::StatusOr<bool> LinksInto(Archive& archive, const Witness& witness, ClusterIndex::Handle cluster);
  absl::Status AddViews(Archive& archive, const Cluster& cluster, std::vector<Witness>& witnesses);
  std::vector<LinkedGroups> SortIntoMatches(std::vector<Witness> witnesses) const;

  ViewSource views_;
  ClusterIndex clusters_;
  Directions directions_;
  std::set<ViewKey> reopened_;
};

}  // namespace blurlan::reconcile
