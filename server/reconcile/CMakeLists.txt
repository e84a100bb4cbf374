blurlan_proto_library(blurlan_progress cpp "${PROJECT_SOURCE_DIR}" server/reconcile/progress.proto)
blurlan_library(blurlan_reconcile blurlan_proto blurlan_progress blurlan_track absl::btree absl::flat_hash_map absl::str_format)
target_link_libraries(blurlan_reconcile PRIVATE blurlan_arithmetic)
