// Adds up the rows of a payload table, for the server's races and the CLI's pages.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>

#include "blurlan/v1/query.pb.h"

namespace blurlan {

class PayloadRows {
 public:
  void Add(const v1::PayloadTable::Row& row) {
    const auto maybe = [](bool has, int64_t value) { return has ? std::optional(value) : std::nullopt; };
    const Key key(row.powerup_code(), maybe(row.has_damage(), row.damage()), row.shielded(),
                  maybe(row.has_at_0x10(), row.at_0x10()), maybe(row.has_at_0x20(), row.at_0x20()),
                  maybe(row.has_at_0x24(), row.at_0x24()));
    const auto [kept, is_new] = rows_.try_emplace(key, row);
    if (!is_new) kept->second.set_hits(kept->second.hits() + row.hits());
  }

  // Replaces the table's rows.
  void WriteTo(v1::PayloadTable& table) const {
    table.clear_rows();
    for (const auto& [key, row] : rows_) *table.add_rows() = row;
  }

 private:
  using Value = std::optional<int64_t>;
  using Key = std::tuple<int32_t, Value, bool, Value, Value, Value>;

  std::map<Key, v1::PayloadTable::Row> rows_;
};

}  // namespace blurlan
