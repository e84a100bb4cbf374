#include "server/reconcile/view_source.h"

#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <cstdlib>

#include "proto/limits.h"
#include "proto/status_macros.h"

namespace blurlan::reconcile {
namespace {

constexpr int64_t kLargestOffsetMs = int64_t{500} * 365 * 24 * 3'600'000;

const ViewSpan& FindSpan(const StreamOutline& outline, uint64_t start_seq) {
  return *std::partition_point(outline.views().begin(), outline.views().end(),
                               [&](const ViewSpan& span) { return span.start_seq() < start_seq; });
}

bool IsRunning(const StreamOutline& outline, const ViewSpan& span) {
  return !span.ended() && outline.silent_after_seq() < span.last_race_seq();
}

// A view takes the last offset measured before it, or else the first one after.
void ApplyClockOffset(StreamOutline& outline, int64_t offset_ms, std::set<ViewKey>& changed) {
  if (offset_ms < -kLargestOffsetMs || offset_ms > kLargestOffsetMs) return;
  if (!outline.has_clock_offset_ms()) {
    for (ViewSpan& span : *outline.mutable_views()) {
      span.set_clock_offset_ms(offset_ms);
      changed.insert({outline.stream_id(), span.start_seq()});
    }
  }
  outline.set_clock_offset_ms(offset_ms);
}

}  // namespace

void ViewSource::Restore(StreamOutline outline) {
  NoteRunning(outline);
  const std::string id = outline.stream_id();
  outlines_[id] = std::move(outline);
}

absl::StatusOr<std::set<ViewKey>> ViewSource::CatchUp(Archive& archive, const std::string& stream_id) {
  StreamOutline& outline = outlines_[stream_id];
  ASSIGN_OR_RETURN(const Archive::StreamNews news, archive.ReadNews(stream_id));
  if (news.hole_filled_revision > outline.revision()) {
    // Filling a hole is rare, and may change where any later view starts or ends.
    for (const ViewSpan& span : outline.views()) Forget({stream_id, span.start_seq()});
    outline.Clear();
  }
  outline.set_stream_id(stream_id);
  outline.set_machine(news.header.machine());
  outline.set_player(news.header.player());
  outline.set_started_unix_ms(
      google::protobuf::util::TimeUtil::TimestampToMilliseconds(news.header.started_at()));
  outline.set_revision(news.revision);

  const bool has_new_records = news.last_seq > outline.last_seq();
  std::set<ViewKey> changed;
  if (!outline.views().empty()) {
    const ViewSpan& last = *outline.views().rbegin();
    const ViewKey key{stream_id, last.start_seq()};
    if (!last.ended() && news.silent_after_seq != outline.silent_after_seq()) changed.insert(key);
    if (has_new_records) RETURN_IF_ERROR(Load(archive, key).status());
  }
  outline.set_silent_after_seq(news.silent_after_seq);
  if (has_new_records) {
    RETURN_IF_ERROR(archive.ReadRecords(stream_id, outline.last_seq() + 1, kMaxSeq,
                                        [&](const v1::Record& record) { Fold(outline, record, changed); }));
  }
  NoteRunning(outline);
  return changed;
}

// The stream's last view is in the cache, which is trimmed only as the next one opens.
void ViewSource::Fold(StreamOutline& outline, const v1::Record& record, std::set<ViewKey>& changed) {
  outline.set_last_seq(record.seq());
  if (record.has_clock_offset()) ApplyClockOffset(outline, record.clock_offset().offset_ms(), changed);

  if (!outline.views().empty()) {
    ViewSpan& span = *outline.mutable_views()->rbegin();
    const ViewKey key{outline.stream_id(), span.start_seq()};
    Cached& cached = cache_.at(key);
    const bool continues = cached.builder.ContinuedBy(record);
    if (continues || (!span.ended() && !OpensView(record))) {
      changed.insert(key);
      cached.builder.Add(record);
      Touch(cached);
      span.set_ended(record.has_race_end());
      span.set_last_seq(record.seq());
      if (continues || record.has_sample() || record.has_event()) span.set_last_race_seq(record.seq());
      return;
    }
    if (!span.ended()) changed.insert(key);
    span.set_ended(true);
  }
  if (OpensView(record)) {
    ViewSpan& span = *outline.add_views();
    span.set_start_seq(record.seq());
    span.set_last_seq(record.seq());
    span.set_last_race_seq(record.seq());
    if (outline.has_clock_offset_ms()) span.set_clock_offset_ms(outline.clock_offset_ms());
    changed.insert(Keep(ViewBuilder(outline.stream_id(), outline.player(), record)).builder.view()->key);
  }
}

absl::StatusOr<Witness> ViewSource::Get(Archive& archive, const ViewKey& key) {
  ASSIGN_OR_RETURN(const Cached* cached, Load(archive, key));
  const StreamOutline& outline = outlines_.at(key.stream_id);
  const ViewSpan& span = FindSpan(outline, key.start_seq);
  const std::shared_ptr<const View> view = cached->builder.view();
  return Witness{.view = view,
                 .machine = outline.machine(),
                 .start_unix_ms = outline.started_unix_ms() + view->span.from_ms + span.clock_offset_ms(),
                 .clock_measured = span.has_clock_offset_ms(),
                 .running = IsRunning(outline, span) && !view->overran,
                 .ended = span.ended() && !view->overran};
}

ViewKey ViewSource::KeyOfView(const ViewKey& key) const {
  const auto outline = outlines_.find(key.stream_id);
  if (outline == outlines_.end()) return key;
  const auto& spans = outline->second.views();
  const auto span =
      std::ranges::partition_point(spans, [&](const ViewSpan& s) { return s.last_seq() < key.start_seq; });
  return span == spans.end() || span->start_seq() > key.start_seq ? key
                                                                  : ViewKey{key.stream_id, span->start_seq()};
}

const View* ViewSource::Peek(const ViewKey& key) const {
  const auto entry = cache_.find(key);
  return entry == cache_.end() ? nullptr : entry->second.builder.view().get();
}

absl::StatusOr<ViewSource::Cached*> ViewSource::Load(Archive& archive, const ViewKey& key) {
  if (const auto entry = cache_.find(key); entry != cache_.end()) {
    Touch(entry->second);
    return &entry->second;
  }
  const StreamOutline& outline = outlines_.at(key.stream_id);
  std::optional<ViewBuilder> builder;
  RETURN_IF_ERROR(archive.ReadRecords(key.stream_id, key.start_seq,
                                      FindSpan(outline, key.start_seq).last_seq(),
                                      [&](const v1::Record& record) {
                                        if (builder) {
                                          builder->Add(record);
                                        } else if (record.seq() == key.start_seq) {
                                          builder.emplace(key.stream_id, outline.player(), record);
                                        }
                                      }));
  if (!builder) return absl::DataLossError("the start of view " + key.ToString() + " is gone");
  return &Keep(*std::move(builder));
}

ViewSource::Cached& ViewSource::Keep(ViewBuilder builder) {
  Trim();
  const ViewKey key = builder.view()->key;
  const auto age = oldest_first_.insert(oldest_first_.end(), key);
  Cached& cached = cache_.emplace(key, Cached{std::move(builder), 0, age}).first->second;
  Touch(cached);
  return cached;
}

void ViewSource::Touch(Cached& cached) {
  oldest_first_.splice(oldest_first_.end(), oldest_first_, cached.age);
  used_bytes_ -= cached.bytes;
  cached.bytes = cached.builder.view()->MemoryBytes();
  used_bytes_ += cached.bytes;
}

void ViewSource::Forget(const ViewKey& key) {
  const auto entry = cache_.find(key);
  if (entry == cache_.end()) return;
  used_bytes_ -= entry->second.bytes;
  oldest_first_.erase(entry->second.age);
  cache_.erase(entry);
}

void ViewSource::Trim() {
  while (used_bytes_ > cache_bytes_) Forget(ViewKey(oldest_first_.front()));
}

void ViewSource::NoteRunning(const StreamOutline& outline) {
  if (!outline.views().empty() && IsRunning(outline, *outline.views().rbegin())) {
    running_streams_.insert(outline.stream_id());
  } else {
    running_streams_.erase(outline.stream_id());
  }
}

}  // namespace blurlan::reconcile
