if(NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_bench(ingest bench_lan blurlan_backup blurlan_uplink)
  add_dependencies(bench-ingest blurlan-server)
endif()
