if(BLURLAN_WINDOWS_PARTS AND NOT BLURLAN_GAME_SIDE_ONLY)
  blurlan_bench(scan test_wine)
  add_dependencies(bench-scan blurlan-scan random_heap)
endif()
