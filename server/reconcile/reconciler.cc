#include "server/reconcile/reconciler.h"

#include <algorithm>
#include <utility>

#include "proto/status_macros.h"
#include "server/reconcile/grouping.h"
#include "server/reconcile/link.h"
#include "server/reconcile/match.h"
#include "server/reconcile/regrouping.h"

namespace blurlan::reconcile {
namespace {

std::vector<ViewKey> JoinedTo(const View& view, const Directions& directions) {
  std::vector<ViewKey> joined;
  for (const Directions::Regrouping& regrouping : directions.regroupings) {
    if (regrouping.join &&
        std::ranges::any_of(regrouping.views, [&](const ViewKey& key) { return view.Has(key); })) {
      joined.insert(joined.end(), regrouping.views.begin(), regrouping.views.end());
    }
  }
  return joined;
}

}  // namespace

absl::Status Reconciler::Advance(Archive& archive, const std::set<std::string>& stream_ids,
                                 Results& results) {
  // Everything is indexed before anything is grouped, so a match is worked out once however many views grew.
  std::set<ViewKey> changed;
  for (const ViewKey& key : std::exchange(reopened_, {})) changed.insert(views_.KeyOfView(key));
  for (const std::string& stream_id : stream_ids) {
    ASSIGN_OR_RETURN(std::set<ViewKey> keys, views_.CatchUp(archive, stream_id));
    RETURN_IF_ERROR(results.PutOutline(views_.outline(stream_id)));
    for (const ViewKey& key : keys) {
      ASSIGN_OR_RETURN(const Witness witness, views_.Get(archive, key));
      clusters_.Update(witness);
    }
    changed.merge(keys);
  }

  std::erase_if(changed, [&](const ViewKey& key) { return !clusters_.ClusterOf(key); });
  while (!changed.empty()) {
    ASSIGN_OR_RETURN(std::vector<Witness> witnesses, TakeLinkedViews(archive, changed, results));
    for (const LinkedGroups& groups : SortIntoMatches(std::move(witnesses))) {
      Cluster cluster;
      std::vector<v1::Match> matches;
      for (const Group& group : groups) {
        for (const Member& member : group.members) Include(member, cluster);
        matches.push_back(ReconcileMatch(group, directions_));
      }
      RETURN_IF_ERROR(results.PutCluster(cluster, matches));
      clusters_.Add(std::move(cluster));
    }
  }
  return absl::OkStatus();
}

// Dissolves the cluster of one changed view, and every cluster that its changed views now link into or that
// a ruling joins to them.
// Links between views that did not change are as they were, so nothing else can be affected.
absl::StatusOr<std::vector<Witness>> Reconciler::TakeLinkedViews(Archive& archive, std::set<ViewKey>& changed,
                                                                 Results& results) {
  std::vector<Witness> witnesses;
  std::vector<std::vector<ClusterIndex::Neighbour>> neighbours;  // By dissolved cluster.
  std::vector<size_t> cluster_of_witness;
  const auto dissolve = [&](ClusterIndex::Handle handle) -> absl::Status {
    const Cluster cluster = clusters_.Remove(handle, neighbours.emplace_back());
    RETURN_IF_ERROR(AddViews(archive, cluster, witnesses));
    cluster_of_witness.resize(witnesses.size(), neighbours.size() - 1);
    return results.RemoveCluster(cluster.id());
  };
  RETURN_IF_ERROR(dissolve(*clusters_.ClusterOf(*changed.begin())));
  for (size_t next = 0; next < witnesses.size(); ++next) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): dissolving moves the vector.
    const Witness witness = witnesses[next];
    for (const ViewKey& joined : JoinedTo(*witness.view, directions_)) {
      if (const auto handle = clusters_.ClusterOf(views_.KeyOfView(joined)))
        RETURN_IF_ERROR(dissolve(*handle));
    }
    if (changed.erase(witness.view->key) == 0) continue;
    for (const ClusterIndex::Handle candidate :
         clusters_.Candidates(witness, neighbours[cluster_of_witness[next]])) {
      // More PCs than a race holds are seldom one match, so that comparison waits for the race's end.
      if (witness.running && std::ssize(witnesses) + clusters_.Get(candidate).view_keys_size() > kMaxRacers)
        continue;
      ASSIGN_OR_RETURN(const bool linked, LinksInto(archive, witness, candidate));
      if (linked) RETURN_IF_ERROR(dissolve(candidate));
    }
  }
  return witnesses;
}

absl::StatusOr<bool> Reconciler::LinksInto(Archive& archive, const Witness& witness,
                                           ClusterIndex::Handle cluster) {
  for (const std::string& key : clusters_.Get(cluster).view_keys()) {
    ASSIGN_OR_RETURN(const Witness other, views_.Get(archive, ViewKey::FromString(key)));
    if (FindLink(witness, other)) return true;
  }
  return false;
}

absl::Status Reconciler::AddViews(Archive& archive, const Cluster& cluster, std::vector<Witness>& witnesses) {
  for (const std::string& key : cluster.view_keys()) {
    ASSIGN_OR_RETURN(witnesses.emplace_back(), views_.Get(archive, ViewKey::FromString(key)));
  }
  return absl::OkStatus();
}

std::vector<LinkedGroups> Reconciler::SortIntoMatches(std::vector<Witness> witnesses) const {
  return Regroup(GroupViews(std::move(witnesses)), directions_.regroupings);
}

absl::StatusOr<v1::Match> Reconciler::Rework(Archive& archive, const ViewKey& any_view,
                                             const std::set<ViewKey>& strangers) {
  std::vector<Witness> witnesses;
  if (const auto handle = clusters_.ClusterOf(any_view)) {
    RETURN_IF_ERROR(AddViews(archive, clusters_.Get(*handle), witnesses));
  }
  for (const LinkedGroups& groups : SortIntoMatches(std::move(witnesses))) {
    for (const Group& group : groups) {
      if (group.Find(any_view)) return ReconcileMatch(group, directions_, strangers);
    }
  }
  return absl::NotFoundError("no match has the view " + any_view.ToString());
}

std::map<std::string, uint64_t> Reconciler::RunningStreams() const {
  std::map<std::string, uint64_t> streams;
  for (const std::string& id : views_.running_streams()) streams[id] = views_.outline(id).last_seq();
  return streams;
}

std::optional<Reconciler::Reach> Reconciler::ReachOf(const ViewKey& key) const {
  const View* view = views_.Peek(key);
  if (view == nullptr) return std::nullopt;
  return Reach{views_.outline(key.stream_id).last_seq(), view->span.until_ms};
}

}  // namespace blurlan::reconcile
