blurlan_proto_library(blurlan_ruling cpp "${PROJECT_SOURCE_DIR}" server/history/ruling.proto)
blurlan_library(blurlan_history blurlan_findings blurlan_proto blurlan_ruling absl::flat_hash_map)
