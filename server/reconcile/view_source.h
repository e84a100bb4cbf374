#pragma once

#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/reconcile/archive.h"
#include "server/reconcile/view_builder.h"

namespace blurlan::reconcile {

// Cuts streams into views and keeps the recent ones in memory. It reads a record once while its view stays
// there, and reads an older view again from the archive when late evidence needs it.
class ViewSource {
 public:
  explicit ViewSource(size_t cache_bytes) : cache_bytes_(cache_bytes) {}

  void Restore(StreamOutline outline);

  // Reads what is new in a stream, and returns the views that it changed.
  absl::StatusOr<std::set<ViewKey>> CatchUp(Archive& archive, const std::string& stream_id);
  absl::StatusOr<Witness> Get(Archive& archive, const ViewKey& key);

  // For the key of a renumbering, that of its view. Any other stays as it is.
  ViewKey KeyOfView(const ViewKey& key) const;
  // Null unless it is in memory.
  const View* Peek(const ViewKey& key) const;

  const StreamOutline& outline(const std::string& stream_id) const { return outlines_.at(stream_id); }
  // Those whose last view is running.
  const std::set<std::string>& running_streams() const { return running_streams_; }

 private:
  struct Cached {
    ViewBuilder builder;
    size_t bytes = 0;
    std::list<ViewKey>::iterator age;
  };

  void Fold(StreamOutline& outline, const v1::Record& record, std::set<ViewKey>& changed);
  absl::StatusOr<Cached*> Load(Archive& archive, const ViewKey& key);
  Cached& Keep(ViewBuilder builder);
  void Touch(Cached& cached);
  void Forget(const ViewKey& key);
  void Trim();
  void NoteRunning(const StreamOutline& outline);

  const size_t cache_bytes_;
  size_t used_bytes_ = 0;
  std::map<std::string, StreamOutline> outlines_;
  std::set<std::string> running_streams_;
  std::map<ViewKey, Cached> cache_;
  std::list<ViewKey> oldest_first_;
};

}  // namespace blurlan::reconcile
