if(NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_library(bench_lan bench_report blurlan_store test_party)
endif()
