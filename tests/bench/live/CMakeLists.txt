if(NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_bench(live bench_lan blurlan_channel blurlan_party)
  add_dependencies(bench-live blurlan-agent blurlan-server)
endif()
