if(NOT BLURLAN_GAME_SIDE_ONLY AND NOT WIN32)
  blurlan_bench(history blurlan_channel blurlan_store test_party)
  # The client's own speed is not measured.
  target_compile_options(bench-history PRIVATE -O1)
  add_dependencies(bench-history blurlan-server)
endif()
