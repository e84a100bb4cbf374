#include "server/backup/catalog.h"

#include "absl/strings/str_cat.h"
#include "proto/status_macros.h"
#include "server/embedded_file.h"

namespace blurlan::backup {
namespace {

// Not quote_ident, which goes by the keywords of its version.
std::string Quoted(const std::string& expression) {
  return absl::StrCat("'\"' || replace(", expression, ", '\"', '\"\"') || '\"'");
}

// The relations that users made, as `oid`, `relname`, `relkind`, `nspname` and `name`.
std::string Relations() {
  return absl::StrCat(
      "(SELECT c.oid, relname, relkind, nspname, (CASE WHEN pg_table_is_visible(c.oid) THEN '' ELSE ",
      Quoted("nspname"), " || '.' END || ", Quoted("relname"),
      ") COLLATE \"C\" AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
      "WHERE nspname !~ '^pg_' AND nspname <> 'information_schema' AND NOT EXISTS ("
      "  SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e'))");
}

// Those of them that are blurlan's, given the migrations' text as $1.
std::string OurRelations() {
  return absl::StrCat(
      "(WITH words AS MATERIALIZED (SELECT regexp_split_to_array(lower($1), '\\W+') AS list) "
      "SELECT r.* FROM ",
      Relations(),
      " r, words WHERE nspname <> 'derived' AND relname = ANY (list) "
      "AND (pg_table_is_visible(oid) OR (nspname <> 'public' AND nspname = ANY (list))) "
      "AND relname <> 'schema_migrations')");
}

std::string MigrationsText() {
  std::string text;
  for (const EmbeddedFile& migration : MigrationFiles()) text.append(migration.content).push_back('\n');
  return text;
}

}  // namespace

absl::StatusOr<std::vector<Table>> ListTables(store::Sql& sql) {
  ASSIGN_OR_RETURN(const store::Rows rows,
                   sql.Query(absl::StrCat("SELECT name, string_agg(", Quoted("attname"),
                                          ", ', ' ORDER BY attnum) FROM ", OurRelations(),
                                          " r JOIN pg_attribute ON attrelid = r.oid WHERE relkind = 'r' "
                                          "AND attnum > 0 AND NOT attisdropped AND attgenerated = '' "
                                          "GROUP BY name ORDER BY name"),
                             {MigrationsText()}));
  std::vector<Table> tables;
  for (const store::Row& row : rows) tables.push_back({row.Text(0), row.Text(1)});
  return tables;
}

absl::StatusOr<std::vector<Sequence>> ListSequences(store::Sql& sql) {
  ASSIGN_OR_RETURN(
      const store::Rows rows,
      sql.Query(absl::StrCat("SELECT name, pg_sequence_last_value(s.oid) FROM ", Relations(),
                             " s WHERE relkind = 'S' AND EXISTS (SELECT FROM ", OurRelations(),
                             " r WHERE r.oid = s.oid OR r.oid IN (SELECT refobjid FROM pg_depend "
                             "  WHERE classid = 'pg_class'::regclass AND objid = s.oid)) "
                             "ORDER BY name"),
                {MigrationsText()}));
  std::vector<Sequence> sequences;
  for (const store::Row& row : rows) sequences.push_back({row.Text(0), row.Int(1)});
  return sequences;
}

absl::StatusOr<std::string> FindAnyTable(store::Sql& sql) {
  ASSIGN_OR_RETURN(const store::Rows rows, sql.Query("SELECT min(name) FROM " + Relations() +
                                                         " r WHERE relkind IN ('r', 'p', 'v', 'm', 'f')",
                                                     {}));
  return rows[0].Text(0);
}

// xmin is the transaction that wrote a row.
absl::StatusOr<std::string> Fingerprint(store::Sql& sql) {
  ASSIGN_OR_RETURN(const std::vector<Table> tables, ListTables(sql));
  std::string fingerprint;
  for (const Table& table : tables) {
    ASSIGN_OR_RETURN(const store::Rows rows,
                     sql.Query("SELECT count(*), sum(xmin::text::bigint) FROM " + table.name, {}));
    absl::StrAppend(&fingerprint, table.name, rows[0].Text(0), " ", rows[0].Text(1));
  }
  return fingerprint;
}

}  // namespace blurlan::backup
