#include "server/reconcile/cluster_index.h"

#include <algorithm>
#include <iterator>

#include "server/reconcile/link.h"

namespace blurlan::reconcile {
namespace {

std::vector<uint32_t> DistinctKeys(const View& view) {
  std::vector<uint32_t> keys;
  for (const Landmark& landmark : view.landmarks) {
    if (keys.empty() || keys.back() != landmark.key) keys.push_back(landmark.key);
  }
  return keys;
}

}  // namespace

void Include(const Witness& witness, Cluster& cluster) {
  const std::string key = witness.view->key.ToString();
  const auto landmarks = static_cast<uint32_t>(witness.view->distinct_landmarks);
  const bool first = cluster.view_keys().empty();
  const int64_t start = witness.start_unix_ms;
  if (first || key < cluster.id()) cluster.set_id(key);
  cluster.set_fewest_landmarks(first ? landmarks : std::min(landmarks, cluster.fewest_landmarks()));
  cluster.set_earliest_unix_ms(first ? start : std::min(start, cluster.earliest_unix_ms()));
  cluster.set_latest_unix_ms(first ? start : std::max(start, cluster.latest_unix_ms()));
  if (std::find(cluster.view_keys().begin(), cluster.view_keys().end(), key) == cluster.view_keys().end()) {
    cluster.add_view_keys(key);
  }
  const std::vector<uint32_t> own = DistinctKeys(*witness.view);
  std::vector<uint32_t> all;
  std::set_union(own.begin(), own.end(), cluster.landmarks().begin(), cluster.landmarks().end(),
                 std::back_inserter(all));
  cluster.mutable_landmarks()->Assign(all.begin(), all.end());
}

ClusterIndex::Handle ClusterIndex::Add(Cluster cluster) {
  const Handle handle = next_handle_++;
  for (const std::string& key : cluster.view_keys()) cluster_of_view_[key] = handle;
  for (const uint32_t landmark : cluster.landmarks()) by_landmark_.emplace(landmark, handle);
  clusters_[handle] = std::move(cluster);
  return handle;
}

Cluster ClusterIndex::Remove(Handle handle) {
  Cluster cluster = std::move(clusters_.extract(handle).mapped());
  for (const std::string& key : cluster.view_keys()) cluster_of_view_.erase(key);
  for (const uint32_t landmark : cluster.landmarks()) by_landmark_.erase({landmark, handle});
  return cluster;
}

void ClusterIndex::Update(const Witness& witness) {
  const auto [entry, is_new] = cluster_of_view_.emplace(witness.view->key.ToString(), next_handle_);
  if (is_new) ++next_handle_;
  Include(witness, clusters_[entry->second]);
  for (const Landmark& landmark : witness.view->landmarks) by_landmark_.emplace(landmark.key, entry->second);
}

std::optional<ClusterIndex::Handle> ClusterIndex::ClusterOf(const ViewKey& key) const {
  const auto entry = cluster_of_view_.find(key.ToString());
  return entry == cluster_of_view_.end() ? std::nullopt : std::optional(entry->second);
}

std::vector<ClusterIndex::Handle> ClusterIndex::Candidates(const Witness& witness) const {
  std::map<Handle, size_t> shared;
  for (const uint32_t key : DistinctKeys(*witness.view)) {
    for (auto entry = by_landmark_.lower_bound({key, 0}); entry != by_landmark_.end() && entry->first == key;
         ++entry) {
      ++shared[entry->second];
    }
  }
  std::vector<Handle> candidates;
  for (const auto& [handle, count] : shared) {
    const Cluster& cluster = clusters_.at(handle);
    const size_t fewest = std::min<size_t>(witness.view->distinct_landmarks, cluster.fewest_landmarks());
    const bool near = witness.start_unix_ms >= cluster.earliest_unix_ms() - kNearStartMs &&
                      witness.start_unix_ms <= cluster.latest_unix_ms() + kNearStartMs;
    if (count >= LandmarksNeeded(fewest, near, witness.running)) candidates.push_back(handle);
  }
  return candidates;
}

}  // namespace blurlan::reconcile
