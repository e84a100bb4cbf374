blurlan_library(blurlan_store blurlan_verdict blurlan_reconcile PkgConfig::PQXX PkgConfig::ZSTD spdlog::spdlog)
file(GLOB migrations CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/migrations/*.sql")
blurlan_embed(blurlan_store MigrationFiles "${PROJECT_SOURCE_DIR}/migrations" ${migrations})
